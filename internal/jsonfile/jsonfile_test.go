package jsonfile

import (
	"strings"
	"testing"

	"ctxjournal/internal/text"
)

func TestAppendKeepsTheLayoutAndRemoveUndoesIt(t *testing.T) {
	for _, c := range []struct{ name, before, after, index string }{
		{"empty", "{}\n", "{\n  \"a\": {\n    \"b\": [\n      1\n    ]\n  }\n}\n", "0"},
		{"one line", `{"a": {"b": [0]}}`, `{"a": {"b": [0, 1]}}`, "1"},
		{"tabs, CRLF and a BOM", text.BOM + "{\r\n\t\"a\": {\r\n\t\t\"c\": [ ]\r\n\t}\r\n}",
			text.BOM + "{\r\n\t\"a\": {\r\n\t\t\"c\": [ ],\r\n\t\t\"b\": [\r\n\t\t\t1\r\n\t\t]\r\n\t}\r\n}", "0"},
		{"comments", "// top\n{\n \"a\": {\"b\": [\n  0 // why\n ]}\n} // end", "// top\n{\n \"a\": {\"b\": [\n  0, // why\n  1\n ]}\n} // end", "1"},
		{"trailing comma", "{\n \"a\": {\"b\": [\n  0,\n ]},\n}", "{\n \"a\": {\"b\": [\n  0,\n  1,\n ]},\n}", "1"},
		{"a key twice", `{"a": 1, "a": {"b": [0]}}`, `{"a": 1, "a": {"b": [0, 1]}}`, "1"},
	} {
		if got, err := Append(c.before, "1", "a", "b"); got != c.after || err != nil {
			t.Errorf("%s: Append = %q, %v", c.name, got, err)
		}
		if got, err := Remove(c.after, "a", "b", c.index); got != c.before || err != nil {
			t.Errorf("%s: Remove = %q, %v", c.name, got, err)
		}
	}
}

func TestSetReplacesOneValue(t *testing.T) {
	if got, err := Set(`{"a": [{"b": 1 /* c */}]}`, `"x"`, "a", "0", "b"); got != `{"a": [{"b": "x" /* c */}]}` || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestOtherShapesAreRefused(t *testing.T) {
	for content, want := range map[string]string{
		"{": "not JSON: line 2", "[]": "not a JSON object", `{"a": null}`: `"a" is not an object`, `{"a": {"b": {}}}`: `"a.b" is not an array`,
	} {
		if _, err := Append(content, "1", "a", "b"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: error = %v, want %s", content, err, want)
		}
	}
}

func FuzzSetAndRemove(f *testing.F) {
	for _, seed := range []string{"", text.BOM + "{}", "{// c\n\"a\":{\"b\":2,\"c\":3,}}", `{"a":{/**/},"b":1}`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, before string) {
		after, err := Set(before, "7", "a", "b")
		if err != nil {
			return
		}
		parsed, err := parse(after)
		if err != nil {
			t.Fatalf("%q became %q: %v", before, after, err)
		}
		if found, depth := parsed.find([]string{"a", "b"}); depth != 2 || after[len(parsed.bom)+found.StartOffset] != '7' {
			t.Fatalf("%q became %q", before, after)
		}
		removed, err := Remove(after, "a", "b")
		if _, broken := parse(removed); err != nil || broken != nil {
			t.Fatalf("%q became %q: %v, %v", after, removed, err, broken)
		}
	})
}
