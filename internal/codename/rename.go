package codename

import (
	"slices"
	"strings"
)

// newNameOf returns what one change to a file plainly renamed a name to, or "". A line that had the name must be there again,
// with a name that is new to the file in its place. That alone may be chance, so either the two names are alike and
// the next line or most of the other lines agree, or the name was declared and what follows it is unchanged.
func newNameOf(name string, role Role, before, after string) string {
	const bodyLines = 3
	old, current := trimmedLines(before), trimmedLines(after)
	var newName string
	var lines, rewritten int
	var hasSameNext, hasSameBody bool
	for i, line := range old {
		start := indexWord(line, name)
		if start < 0 {
			continue
		}
		lines++
		for j, other := range current {
			found := nameInPlace(line, start, name, other)
			if found == "" || found == name || HasWord(before, found) {
				continue
			}
			if newName != "" && newName != found {
				return ""
			}
			newName, rewritten = found, rewritten+1
			goesOnAlike := func(n int) bool { return slices.Equal(following(old, i, n), following(current, j, n)) }
			hasSameNext = hasSameNext || goesOnAlike(1)
			hasSameBody = hasSameBody || i+1 < len(old) && goesOnAlike(bodyLines) && declares(line[:start], line[start+len(name):])
		}
	}
	isEverywhere := rewritten > 1 && 2*rewritten > lines
	if areAlike(name, newName) && (hasSameNext || isEverywhere) || role == Declared && hasSameBody {
		return newName
	}
	return ""
}

// following returns up to n lines after one.
func following(lines []string, at, n int) []string { return lines[at+1 : min(at+1+n, len(lines))] }

// areAlike reports whether two names share half the words of the longer.
func areAlike(a, b string) bool {
	ours, theirs, shared := wordsOf(a), wordsOf(b), 0
	for _, word := range ours {
		shared += count(slices.Contains(theirs, word))
	}
	return shared > 0 && 2*shared >= max(len(ours), len(theirs))
}

// nameInPlace returns the name that another line has in the place of one, if the lines differ in nothing else.
func nameInPlace(line string, start int, name, other string) string {
	rest, found := strings.CutPrefix(other, line[:start])
	if !found {
		return ""
	}
	for span := range identifiers(rest) {
		if newName := span.In(rest); span.Start == 0 && len(newName) >= shortest && strings.ReplaceAll(line, name, newName) == other {
			return newName
		}
		break
	}
	return ""
}

func trimmedLines(content string) (lines []string) {
	for line := range strings.Lines(content) {
		if line = strings.TrimSpace(line); line != "" {
			lines = append(lines, line)
		}
	}
	return lines
}

// HasWord reports whether a text has a name, other than as a part of a longer one.
func HasWord(content, name string) bool { return indexWord(content, name) >= 0 }

// indexWord returns where a text first has a name as a whole word, or -1.
func indexWord(content, name string) int {
	for end := 0; ; {
		next := strings.Index(content[end:], name)
		if next < 0 {
			return -1
		}
		start := end + next
		end = start + len(name)
		if (start == 0 || !isNameByte(content[start-1])) && (end == len(content) || !isNameByte(content[end])) {
			return start
		}
	}
}
