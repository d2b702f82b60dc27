// Package secret finds credentials in commit text, so that none is copied into a file that goes to a model.
//
// It knows only shapes that cannot be mistaken: a false alarm would take words out of someone's lesson.
package secret

import (
	"slices"
	"strings"

	"ctxjournal/internal/text"
)

// Mark stands where a credential was.
const Mark = "REDACTED"

// Redact returns s with a Mark in the place of each credential. Its own result passes through it unchanged.
func Redact(s string) string {
	redacted, _ := scan(s)
	return redacted
}

// Kinds names the sorts of credential that s holds, such as "a GitHub token".
func Kinds(s string) []string {
	_, kinds := scan(s)
	return kinds
}

// Warning tells the author of a commit message what kinds of credential it holds, and never the credential. It is "" if there is none.
func Warning(message string) string {
	kinds := Kinds(text.Visible(message))
	if len(kinds) == 0 {
		return ""
	}
	return "the commit message holds " + text.List(kinds) + "; the journal has " + Mark +
		" in a credential's place, but git keeps it: take it out with `git commit --amend` before you push, or revoke it"
}

func scan(s string) (redacted string, kinds []string) {
	lower := strings.ToLower(s)
	for _, shape := range shapes() {
		if !text.ContainsAny(lower, shape.hints...) {
			continue
		}
		before := s
		s = shape.redact(s)
		if s != before && !slices.Contains(kinds, shape.kind) {
			kinds = append(kinds, shape.kind)
		}
	}
	return s, kinds
}

func (sh shape) redact(s string) string {
	var out strings.Builder
	done := 0
	for _, match := range sh.pattern().FindAllStringSubmatchIndex(s, -1) {
		start, end := match[2], match[3]
		f := found{before: s[match[0]:start], value: s[start:end], after: s[end:match[1]]}
		if !strings.Contains(f.value, Mark) && sh.isReal(f) {
			out.WriteString(s[done:start] + Mark)
			done = end
		}
	}
	return out.String() + s[done:]
}
