package adr

import (
	"strings"
	"unicode"

	"ctxjournal/internal/markdown"
	"ctxjournal/internal/text"
)

var listLead = text.Pattern(`^ *(?:(?:[-*+]|\d{1,9}[.)]) +)?`)

// asText keeps the paragraphs, lists and code of a commit's body, and disarms all else.
func asText(body string) string {
	body = strings.Trim(text.Visible(body), "\n")
	var out strings.Builder
	lines := strings.Split(body, "\n")
	for i := 0; i < len(lines); i++ {
		switch end := closingFence(lines, i); {
		case end > i:
			out.WriteString(strings.Join(lines[i:end+1], "\n"))
			i = end
		default:
			line := strings.TrimRightFunc(strings.ReplaceAll(lines[i], "\t", "    "), unicode.IsSpace)
			lead := listLead().FindString(line)
			out.WriteString(lead + markdown.Inline(strings.TrimSpace(line[len(lead):])))
		}
		out.WriteByte('\n')
	}
	return strings.Trim(out.String(), "\n")
}

// closingFence returns the line that closes a fence opened, unindented, on line i; else i.
// An indented fence may belong to a list item, and then ends with it.
func closingFence(lines []string, i int) int {
	mark := opensFence(lines[i])
	if mark == "" || lines[i][0] == ' ' {
		return i
	}
	for end := i + 1; end < len(lines); end++ {
		if closesFence(lines[end], mark) {
			return end
		}
	}
	return i
}

var fenceLine = text.Pattern("^ {0,3}(`{3,}|~{3,})(.*)$")

// opensFence returns the backticks or tildes with which a line opens a fence, or "".
func opensFence(line string) string {
	fence := fenceLine().FindStringSubmatch(line)
	if fence == nil || fence[1][0] == '`' && strings.Contains(fence[2], "`") {
		return ""
	}
	return fence[1]
}

func closesFence(line, mark string) bool {
	if !strings.Contains(line, mark) {
		return false
	}
	fence := fenceLine().FindStringSubmatch(line)
	return fence != nil && strings.HasPrefix(fence[1], mark) && strings.Trim(fence[2], " \t") == ""
}
