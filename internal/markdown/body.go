package markdown

import (
	"slices"
	"strings"
	"unicode"

	"ctxjournal/internal/text"
)

var (
	listLead  = text.Pattern(`^ *(?:(?:[-*+]|\d{1,9}[.)]) +)?`)
	tableRule = text.Pattern(`^[ :-]*\|[ :|-]*-[ :|-]*$`)
	language  = text.Pattern(`^[\w+#]+$`)
)

// Body is Inline for the lines of a commit's body. It keeps paragraphs, lists and code, and makes all else plain text.
// Indented code, which MDX does not know, and tables, whose cells would cut code spans apart, go in fences.
func Body(body string) string {
	lines := strings.Split(text.Visible(body), "\n")
	for i, line := range lines {
		lines[i] = strings.TrimRightFunc(line, unicode.IsSpace)
	}
	var out []string
	inList := false
	for i := 0; i < len(lines); {
		startsBlock := i == 0 || lines[i-1] == ""
		if code, size := verbatimBlock(lines[i:], startsBlock && !inList); size > 0 {
			if len(out) > 0 && out[len(out)-1] != "" {
				out = append(out, "")
			}
			out, inList, i = append(out, code), false, i+size
			if i < len(lines) && lines[i] != "" {
				out = append(out, "")
			}
			continue
		}
		line, size := wholeSpans(lines[i:])
		line = strings.ReplaceAll(line, "\t", "    ")
		lead := listLead().FindString(line)
		if line != "" {
			opensItem, continuesItem := strings.TrimSpace(lead) != "", lead != "" || !startsBlock
			inList = opensItem || inList && continuesItem
		}
		out = append(out, lead+defuseOpening(protect(strings.TrimSpace(line[len(lead):]), webLinks)))
		i += size
	}
	return strings.Trim(strings.Join(out, "\n"), "\n")
}

// wholeSpans returns the first line, joined to the second if a code span wraps from one to the other.
func wholeSpans(lines []string) (line string, size int) {
	isOpen := func(line string) bool { return strings.Count(line, "`")%2 == 1 && !IsFence(line) }
	if len(lines) > 1 && isOpen(lines[0]) && isOpen(lines[1]) {
		return lines[0] + " " + strings.TrimSpace(lines[1]), 2
	}
	return lines[0], 1
}

// verbatimBlock returns in a fence the code or table that lines start with, and how many lines it has; or none.
func verbatimBlock(lines []string, mayBeIndented bool) (block string, size int) {
	isIndented := func(line string) bool { return text.HasPrefix(line, "    ", "\t") }
	if fence, isFence := ReadFence(lines[0]); isFence {
		size = 1 + countWhile(lines[1:], func(line string) bool { return !fence.IsClosedBy(line) })
		return fenced(lines[1:size], fence.Info), min(size+1, len(lines))
	}
	switch {
	case mayBeIndented && isIndented(lines[0]):
		size = countWhile(lines, func(line string) bool { return line == "" || isIndented(line) })
		for lines[size-1] == "" {
			size--
		}
	case len(lines) > 1 && strings.Contains(lines[0], "|") && tableRule().MatchString(lines[1]):
		size = countWhile(lines, func(line string) bool { return strings.Contains(line, "|") })
	default:
		return "", 0
	}
	return fenced(lines[:size], ""), size
}

func countWhile(lines []string, holds func(string) bool) int {
	if i := slices.IndexFunc(lines, func(line string) bool { return !holds(line) }); i >= 0 {
		return i
	}
	return len(lines)
}

// fenced writes lines at the margin, in a fence that none of them can close.
func fenced(lines []string, info string) string {
	code := strings.Join(withoutIndent(lines), "\n")
	if !language().MatchString(info) { // Docusaurus runs a block of "mdx-code-block"
		info = "text"
	}
	mark := FenceFor(code)
	return mark + info + "\n" + code + "\n" + mark
}

// withoutIndent drops the indent that all lines share.
func withoutIndent(lines []string) []string {
	shared := -1
	for _, line := range lines {
		if indent := len(line) - len(strings.TrimLeft(line, " \t")); line != "" && (shared < 0 || indent < shared) {
			shared = indent
		}
	}
	out := make([]string, len(lines))
	for i, line := range lines {
		if line != "" {
			out[i] = line[shared:]
		}
	}
	return out
}
