package markdown

import "testing"

func TestInline(t *testing.T) {
	for words, want := range map[string]string{
		"Keep __init__.py empty under apps/*/models/*.":                            "Keep `__init__.py` empty under `apps/*/models/*`.",
		"Call GET /users/{id} (not List<T>).":                                      "Call GET `/users/{id}` (not `List<T>`).",
		`Pass { strict: true }, or "{}" to f(*args).`:                              "Pass `{ strict: true }`, or \"`{}`\" to `f(*args)`.",
		`Use <div class="a"> at 0 * * * *`:                                         "Use `<div class=\"a\">` at 0 `* * * *`",
		"Read f(x)[0], then h[k](e).":                                              "Read `f(x)[0]`, then `h[k](e)`.",
		"先删除__pycache__目录。":                                                        "先删除`__pycache__`目录。",
		"See https://a.example:PORT/x.":                                            "See `https://a.example:PORT/x`.",
		"See [it](http://host:PORT/x).":                                            "See `[it](http://host:PORT/x)`.",
		"Not http://a.example:99999 or http://10.0.0.256/, but http://10.0.0.1:80": "Not `http://a.example:99999` or `http://10.0.0.256/`, but http://10.0.0.1:80",
		"见https://a.example，用`<T>`":                                                "见https:/\\/a.example，用`<T>`",
		"`a`{b}":                                                                   "`a`\\{b}",
		"Read @文档/a.md now":                                                        "Read `@文档/a.md` now",
		"import order matters":                                                     "`import` order matters",
		"#12 is fixed":                                                             `\#12 is fixed`,
	} {
		if got := Inline(words); got != want {
			t.Errorf("%q is written %q, not %q", words, got, want)
		}
	}
	const plain = "**Never** use snake_case *at all* if a < b; see `{x}`, [the guide](docs/a_b.md), https://a.example/b_c or a@b.example."
	if got := Inline(plain); got != plain {
		t.Errorf("it needs no change, and became %q", got)
	}
}

func TestBody(t *testing.T) {
	for body, want := range map[string]string{
		"Twice is {2*42}.\n\n- a <b>\n\n    more\n# no": "Twice is `{2*42}`.\n\n- a `<b>`\n\n    more\n\\# no",
		"Run:\n\n    f({a})\n\n      g()\n\nThen.":      "Run:\n\n```text\nf({a})\n\n  g()\n```\n\nThen.",
		"- a\n  ~~~go\n  ```{\n  ~~~\nb":                "- a\n\n````go\n```{\n````\n\nb",
		"```mdx-code-block\n{1}":                        "```text\n{1}\n```",
		"a | b\n--|--\n`{|}` | c":                       "```text\na | b\n--|--\n`{|}` | c\n```",
		"Use `a\n{b}` and [it](x.md).":                  "Use `a {b}` and `[it](x.md)`.",
	} {
		if got := Body(body); got != want {
			t.Errorf("%q is written %q, not %q", body, got, want)
		}
	}
}
