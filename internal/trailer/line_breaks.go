package trailer

import (
	"strings"

	"ctxjournal/internal/text"
)

// A shell leaves the \n in `git commit -m "Why.\n\nMemory: …"` as two characters, and agents often write messages so.

const (
	typedBreak = `(?:\\r)?\\n`
	// literal matches code, quoted strings and a \n that stands as a word. There it is what the author is talking about.
	literal = "`[^`]*`|" + `\B"[^"\s]*"\B|\B'[^'\s]*'\B|\s(?:` + typedBreak + `)+(?:[\s,.]|$)`
)

var (
	// A \n that opens a paragraph or a list item, or stands between sentences.
	breakInProse = text.Pattern(`\S\\n(?:` + typedBreak + `\S|[-*] )|[.:]\\n\p{Lu}`)
	// A \n that opens a trailer.
	breakBeforeKey = text.Pattern(`\\n\p{Lu}[\w-]*:(?: |\\n)`)
	// A line in which git quotes the subject of another commit. That commit's typed line ends, and its trailers, are not this one's.
	quotedSubject = text.Pattern(`Re(?:vert|apply) ".*"(?: \([#!]\d+\))*$|^This reverts commit \w+ \(.*\)\.$|^(?:fixup|squash|amend)! `)

	literalText    = text.Pattern(literal)
	literalOrBreak = text.Pattern(literal + `|` + typedBreak)
)

// withTypedBreaks splits the lines in which the author spelled out the line ends.
func withTypedBreaks(lines []string) []string {
	var split []string
	quoted := quotedLines(lines)
	for i, line := range lines {
		if quoted[i] || !hasTypedBreak(line) {
			split = append(split, line)
			continue
		}
		split = append(split, trimmedLines(literalOrBreak().ReplaceAllStringFunc(line, func(match string) string {
			if match[0] == '\\' {
				return "\n"
			}
			return match
		}))...)
	}
	return split
}

// hasTypedBreak reports whether a line has a \n that was meant to end it. In a lesson, only the next trailer shows that.
func hasTypedBreak(line string) bool {
	if !strings.Contains(line, `\n`) || quotedSubject().MatchString(line) {
		return false
	}
	key, value, isField := cutKey(line, nil)
	isLesson := isField && isOwnKey(key, nil) && !strings.HasPrefix(value, `\n`)
	words := literalText().ReplaceAllString(line, "code")
	return breakBeforeKey().MatchString(words) || !isLesson && breakInProse().MatchString(words)
}

// Subject is a commit's subject without the body that typed line ends may have run into it.
func Subject(written string) string {
	if !hasTypedBreak(written) {
		return written
	}
	subject, _ := cutSubject(splitLines(written))
	return strings.Join(subject, " ")
}
