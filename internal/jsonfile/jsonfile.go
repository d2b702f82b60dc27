// Package jsonfile edits a settings file in JSON, which may have comments and trailing commas.
// An edit is a splice in the file's own indentation and line ends: all other bytes stay.
//
// A path is the keys that lead to a value. In an array, a key is an index, such as "0".
package jsonfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tailscale/hujson"

	"ctxjournal/internal/text"
)

const spaces = " \t\r\n"

// Decode reads the file as json.Unmarshal would. A blank file counts as an empty object, here and in every edit.
func Decode[T any](content string) (settings T, err error) {
	f, err := parse(content)
	if err != nil {
		return settings, err
	}
	f.top.Standardize()
	err = json.Unmarshal(f.top.Pack(), &settings)
	return settings, err
}

// Set puts a value, which is JSON, at a path. It adds the objects on the way that are missing.
func Set(content, value string, path ...string) (string, error) {
	f, err := parse(content)
	if err != nil {
		return "", err
	}
	found, depth := f.find(path)
	if depth == len(path) {
		return f.splice(found.StartOffset, found.EndOffset, f.layOut(value, f.indentAt(found.StartOffset))), nil
	}
	if found.Value.Kind() != '{' {
		return "", fmt.Errorf("%q is not an object", strings.Join(path[:depth], "."))
	}
	for _, key := range slices.Backward(path[depth+1:]) {
		value = "{" + label(key) + value + "}"
	}
	return f.add(found, label(path[depth]), value), nil
}

// Append adds a value, which is JSON, to the end of the array at a path. It makes the array if that is missing.
func Append(content, value string, path ...string) (string, error) {
	f, err := parse(content)
	if err != nil {
		return "", err
	}
	found, depth := f.find(path)
	switch {
	case depth < len(path):
		return Set(content, "["+value+"]", path...)
	case found.Value.Kind() != '[':
		return "", fmt.Errorf("%q is not an array", strings.Join(path, "."))
	}
	return f.add(found, "", value), nil
}

// Remove takes out the value at a path, if there is one, and then the objects and arrays that this leaves empty.
func Remove(content string, path ...string) (string, error) {
	f, err := parse(content)
	if err != nil {
		return "", err
	}
	found, depth := f.find(path)
	if depth < len(path) || depth == 0 {
		return content, nil
	}
	parent, _ := f.find(path[:depth-1])
	content, emptied := f.remove(parent, found)
	if !emptied {
		return content, nil
	}
	return Remove(content, path[:depth-1]...)
}

// IsEmpty reports whether the file holds nothing, not even a comment.
func IsEmpty(content string) bool {
	return strings.Trim(content, "{}"+spaces+text.BOM) == ""
}

// file is a parsed file. The offsets of its values are in body.
type file struct {
	bom, body string
	top       hujson.Value
}

func parse(content string) (*file, error) {
	body := strings.TrimPrefix(content, text.BOM)
	f := &file{bom: strings.TrimSuffix(content, body), body: body}
	if strings.Trim(body, spaces) == "" {
		f.body = "{}\n"
	}
	var err error
	if f.top, err = hujson.Parse([]byte(f.body + "\n")); err != nil { // the parser wants a last comment ended
		return nil, fmt.Errorf("it is not JSON: %s", strings.TrimPrefix(err.Error(), "hujson: "))
	}
	if f.top.Value.Kind() != '{' {
		return nil, errors.New("it is not a JSON object")
	}
	return f, nil
}

// item is a member of an object, or an element of an array.
type item struct {
	key   string
	start int // of its name, if it has one
	value *hujson.Value
}

func itemsOf(container *hujson.Value) (items []item) {
	switch c := container.Value.(type) {
	case *hujson.Object:
		for i, member := range c.Members {
			items = append(items, item{member.Name.Value.(hujson.Literal).String(), member.Name.StartOffset, &c.Members[i].Value})
		}
	case *hujson.Array:
		for i, element := range c.Elements {
			items = append(items, item{strconv.Itoa(i), element.StartOffset, &c.Elements[i]})
		}
	}
	return items
}

// find follows a path as far as it exists, and says how many keys that is. Of two members with one name, the last counts.
func (f *file) find(path []string) (found *hujson.Value, depth int) {
	found = &f.top
	for ; depth < len(path); depth++ {
		items := itemsOf(found)
		slices.Reverse(items)
		i := slices.IndexFunc(items, func(it item) bool { return it.key == path[depth] })
		if i < 0 {
			break
		}
		found = items[i].value
	}
	return found, depth
}

// commaAfter returns the offset of the comma that follows a value, or -1.
func (f *file) commaAfter(value *hujson.Value) int {
	if at := value.EndOffset + len(value.AfterExtra); f.body[at] == ',' {
		return at
	}
	return -1
}

// add makes a value the last item of an object or an array, below any comment that ends it.
func (f *file) add(container *hujson.Value, label, value string) string {
	items, closer := itemsOf(container), container.EndOffset-1
	eol, outer := text.LineEnd(f.body), f.indentAt(container.StartOffset)
	end := len(strings.TrimRight(f.body[:closer], spaces))
	added := eol + outer + f.step() + label + f.layOut(value, outer+f.step())
	if len(items) == 0 {
		return f.splice(end, closer, added+eol+outer)
	}
	if !strings.Contains(f.body[container.StartOffset:closer], "\n") {
		added = " " + label + value
	}
	last := items[len(items)-1].value
	if f.commaAfter(last) >= 0 {
		return f.splice(end, end, added+",")
	}
	return f.splice(last.EndOffset, end, ","+f.body[last.EndOffset:end]+added)
}

// remove takes an item out with one comma, and reports whether that leaves nothing between the brackets.
func (f *file) remove(container, value *hujson.Value) (content string, emptied bool) {
	items := itemsOf(container)
	i := slices.IndexFunc(items, func(it item) bool { return it.value == value })
	before, after := f.body[container.StartOffset+1:items[i].start], f.body[value.EndOffset:container.EndOffset-1]
	if comma := f.commaAfter(value); comma >= 0 {
		after = f.body[value.EndOffset:comma] + f.body[comma+1:container.EndOffset-1]
	} else if i > 0 {
		comma = f.commaAfter(items[i-1].value)
		before = f.body[container.StartOffset+1:comma] + f.body[comma+1:items[i].start]
	}
	mayFollowComment := strings.Contains(before, "//") && !text.HasPrefix(after, "\n", "\r\n")
	if !mayFollowComment {
		before = strings.TrimRight(before, spaces)
	}
	inside := before + after
	if strings.Trim(inside, spaces) == "" {
		inside = ""
	}
	return f.splice(container.StartOffset+1, container.EndOffset-1, inside), inside == ""
}

func (f *file) splice(start, end int, with string) string {
	return f.bom + f.body[:start] + with + f.body[end:]
}

// layOut spreads a value over lines, for a place whose own line has this indentation.
func (f *file) layOut(value, indent string) string {
	var out bytes.Buffer
	if json.Indent(&out, []byte(value), indent, f.step()) != nil {
		panic("jsonfile: the caller's value is not JSON: " + value)
	}
	return text.WithLineEnd(out.String(), text.LineEnd(f.body))
}

// step is the file's indentation for one level.
func (f *file) step() string {
	if items := itemsOf(&f.top); len(items) > 0 && f.indentAt(items[0].start) != "" {
		return f.indentAt(items[0].start)
	}
	return "  "
}

// indentAt is the indentation of the line that holds an offset.
func (f *file) indentAt(offset int) string {
	line := f.body[strings.LastIndexByte(f.body[:offset], '\n')+1 : offset]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

func label(key string) string { return string(hujson.String(key)) + ": " }
