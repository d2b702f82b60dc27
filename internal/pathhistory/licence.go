package pathhistory

import (
	"strings"

	"ctxjournal/internal/text"
)

// withoutLicence drops the comment near the top of a file that gives its licence, or says that it is generated.
// Every file of a project may have that comment, and in a short one it is most of the text.
func withoutLicence(content string) string {
	const latestStart = 256 // bytes: after a #! line, a build tag or an XML declaration
	kept, done := "", 0
	for at := 0; at < len(content) && len(kept)+at-done < latestStart; {
		size := commentSize(content[at:])
		if size == 0 {
			line, _, _ := strings.Cut(content[at:], "\n")
			size = min(len(line)+1, len(content)-at)
		} else if isLicence(content[at : at+size]) {
			kept, done = kept+content[done:at], at+size
		}
		at += size
	}
	return kept + content[done:]
}

func isLicence(comment string) bool {
	return text.ContainsAny(strings.ToLower(comment), "copyright", "license", "licence", "rights reserved", "©", "do not edit")
}

// commentSize is the length of the block comment, or run of line comments, that a text starts with.
func commentSize(s string) int {
	start := strings.TrimLeft(s, "\ufeff \t")
	for _, marks := range [][2]string{{"/*", "*/"}, {"<!--", "-->"}, {`"""`, `"""`}, {"{-", "-}"}, {"(*", "*)"}} {
		if inside, opened := strings.CutPrefix(start, marks[0]); opened {
			if _, rest, closed := strings.Cut(inside, marks[1]); closed {
				return len(s) - len(rest)
			}
		}
	}
	for _, mark := range []string{"//", "#", "--", ";", "%"} {
		rest := start
		for strings.HasPrefix(rest, mark) && !strings.HasPrefix(rest, "#include") {
			_, rest, _ = strings.Cut(rest, "\n")
		}
		if len(rest) < len(start) {
			return len(s) - len(rest)
		}
	}
	return 0
}
