package trailer

import (
	"slices"
	"unicode"
	"unicode/utf8"
)

// InComment returns the lessons in a review or a comment, with the trailers that pin, replace or end them.
// "Decision:" and a team's own keys are everyday words in a discussion, so they state nothing there. Nor does "Memory: none".
func InComment(comment string) []Trailer {
	if len(comment) > MaxBytes || !Mentions(comment, nil) {
		return nil
	}
	lines := []string{"A subject", ""}
	for _, line := range splitLines(comment) {
		if !goesOn(line) {
			lines = append(lines, "")
		}
		lines = append(lines, line)
	}
	return slices.DeleteFunc(readBody(lines, nil).Trailers, func(t Trailer) bool { return t.Kind == Decision || t.Kind == None })
}

// goesOn reports whether a line of a comment carries on the one above. A comment is not wrapped, so most lines stand alone.
func goesOn(line string) bool {
	first, _ := utf8.DecodeRuneInString(line)
	return unicode.IsLower(first) || unicode.IsSpace(first) || listItem().MatchString(line)
}
