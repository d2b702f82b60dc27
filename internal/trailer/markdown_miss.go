package trailer

import (
	"fmt"
	"slices"
	"strings"

	"ctxjournal/internal/text"
	"ctxjournal/internal/words"
)

var (
	// "Memory" as a label in Markdown, and the text after it: a list item, a bold word or a heading.
	memoryLabel   = text.Pattern(`^((?: {0,4}[-*+•] | {0,4}\d+[.)] |#{1,6} )?[*_\x60]*Memory(?:-Pinned|-Replaces)?(?:[*_\x60]*:[*_\x60]*|[*_]*$))(?: +(.*))?$`)
	wholeSentence = text.Pattern(`^\p{Lu}.*[.!]$`)
	otherLabel    = text.Pattern(`^\s*(?:[-*+•] |\d+[.)] )?[*_]*\p{Lu}[\pL/ -]{0,24}[*_]*:`)
)

// markdownMisses warns of a lesson that is labelled "Memory" in Markdown's manner. It is not captured,
// since the same forms tell how much memory a change needs, or what it does to a part of the program with that name.
func markdownMisses(lines []string) []string {
	var warnings []string
	quoted := quotedLines(lines)
	for i, line := range lines {
		if quoted[i] || !strings.Contains(line, "Memory") {
			continue
		}
		match := memoryLabel().FindStringSubmatch(line)
		if match != nil && labelsLesson(match[1], match[2], lines[i+1:]) {
			warnings = append(warnings, fmt.Sprintf("%q is not captured: if it is a lesson, write %q at the margin, after a blank line", strings.TrimSpace(match[1]), "Memory: TEXT"))
		}
	}
	return warnings
}

// labelsLesson reports whether a label stands before words that could be a lesson, on its own line or on the next that has any.
func labelsLesson(label, sameLine string, following []string) bool {
	if sameLine != "" {
		return labelsRestOfLine(label, sameLine, following)
	}
	return labelsNextLine(label, following)
}

func labelsRestOfLine(label, rest string, following []string) bool {
	isTrailer := label[0] == 'M' && strings.HasSuffix(label, ":")
	isOneOfSeries := listItem().MatchString(label) && len(following) > 0 && otherLabel().MatchString(following[0])
	isNested := strings.HasPrefix(label, "  ")
	isDetailOfChange := (isOneOfSeries || isNested) && !wholeSentence().MatchString(rest)
	return !isTrailer && !isDetailOfChange && couldBeLesson(rest)
}

func labelsNextLine(label string, following []string) bool {
	next := slices.IndexFunc(following, func(line string) bool { return line != "" })
	isPlainWord := label == "Memory" || listItem().MatchString(label) && !strings.Contains(label, ":")
	if next < 0 || isPlainWord {
		return false
	}
	isTrailer := label == "Memory:" && !listItem().MatchString(following[next])
	return !isTrailer && couldBeLesson(itemText(following[next]))
}

func couldBeLesson(value string) bool {
	const fewestWords = 3
	isSentence := len(strings.Fields(value)) >= fewestWords || strings.ContainsFunc(value, words.IsUnspaced)
	return isSentence && !isFigure(value) && !isFiller(value)
}
