package trailer

import (
	"slices"
	"strings"
	"unicode/utf8"

	"ctxjournal/internal/markdown"
	"ctxjournal/internal/secret"
	"ctxjournal/internal/text"
)

// field is a "Key: value" in a trailer's position, whoever's key it is.
type field struct {
	key, value string
	start, end int  // its lines
	mayBeEntry bool // false for a lower-case key in a paragraph that also holds prose, and for the heading of a list
}

// entry returns the journal trailer that the field states, if any.
func (f field) entry(extraKeys []string) (Trailer, bool) {
	trailer, known := lookUp(f.key, extraKeys)
	if !known || !f.mayBeEntry {
		return trailer, false
	}
	trailer.Text = text.Clean(f.value)
	if redacted := secret.Redact(trailer.Text); redacted != trailer.Text {
		trailer.Text, trailer.Unredacted = redacted, trailer.Text
	}
	if isNone(trailer.Text) {
		isVeto := trailer.isPlainMemory()
		trailer.Kind = None
		return trailer, isVeto
	}
	if trailer.isPlainMemory() && isMeasurement(trailer.Text) {
		return trailer, false
	}
	return trailer, !isFiller(trailer.Text)
}

// isBookkeeping reports whether the field is another tool's trailer, and so no part of the prose.
func (f field) isBookkeeping() bool {
	value := strings.TrimSpace(f.value)
	isReference := !strings.Contains(value, " ") && strings.ContainsAny(value, "0123456789/@") // a ticket, an address or a URL
	return isBookkeepingKey(f.key) || isReference || f.saysNoLesson()
}

// saysNoLesson reports whether the field has one of our keys and a value such as "none".
func (f field) saysNoLesson() bool {
	value := strings.TrimSpace(f.value)
	return isOwnKey(f.key, nil) && value != "" && isFiller(value)
}

// isPlainMemory reports whether the key is "Memory" itself, which other tools also use, for a size.
func (t Trailer) isPlainMemory() bool { return t.Kind == Memory && !t.Extra }

// span is a range of lines.
type span struct{ start, end int }

// paragraphs lists the runs of lines that are neither blank nor quoted in a code fence or an HTML comment.
func paragraphs(lines []string) []span {
	var found []span
	quoted := quotedLines(lines)
	for i := 0; i < len(lines); i++ {
		start := i
		for i < len(lines) && lines[i] != "" && !quoted[i] {
			i++
		}
		if i > start {
			found = append(found, span{start, i})
		}
	}
	return found
}

// quotedLines marks the lines of code blocks and HTML comments. One that is never closed hides nothing.
func quotedLines(lines []string) []bool {
	quoted := make([]bool, len(lines))
	unclosed := map[byte]bool{} // by its first character; to search again for each would take quadratic time
	for i := 0; i < len(lines); i++ {
		opening := strings.TrimLeft(lines[i], " \t")
		if opening == "" || unclosed[opening[0]] {
			continue
		}
		size, opens := quotationSize(opening, lines[i+1:])
		if opens && size == 0 {
			unclosed[opening[0]] = true
		}
		for n := range size {
			quoted[i+n] = true
		}
		i += max(size-1, 0)
	}
	return quoted
}

// quotationSize counts the lines of the code block or comment that a line opens. It is 0 if none of the following lines closes it.
func quotationSize(line string, following []string) (size int, opens bool) {
	fence, opens := markdown.ReadFence(line)
	closes := fence.IsClosedBy
	if strings.HasPrefix(line, "<!--") {
		opens, closes = true, func(line string) bool { return strings.Contains(line, "-->") }
		if closes(line) {
			return 1, true
		}
	}
	if !opens {
		return 0, false
	}
	if last := slices.IndexFunc(following, closes); last >= 0 {
		return last + 2, true
	}
	return 0, true
}

// fields finds the trailers in the lines below a subject.
func fields(lines, extraKeys []string) []field {
	var found []field
	for _, p := range paragraphs(lines) {
		found = append(found, paragraphFields(lines[:p.end], p.start, extraKeys)...)
	}
	return found
}

// paragraphFields reads the paragraph that runs from start to the end of lines.
func paragraphFields(lines []string, start int, extraKeys []string) []field {
	var found []field
	allTrailers := isAllTrailers(lines[start:], extraKeys)
	inRun := true
	for i := start; i < len(lines); {
		key, value, isField := cutKey(lines[i], extraKeys)
		if !isField || !inRun && !startsRun(lines[i:], extraKeys) {
			inRun = isFooter(lines[i]) || isField && isBookkeepingKey(key)
			i++
			continue
		}
		end := i + 1
		for end < len(lines) && continues(lines[end-1], lines[end], key, allTrailers, extraKeys) {
			end++
		}
		isHeading := value == "" && end > i+1 && listItem().MatchString(lines[i+1])
		if end > i+1 {
			value += " " + strings.Join(lines[i+1:end], " ")
		}
		found = append(found, field{key: key, value: value, start: i, end: end, mayBeEntry: (allTrailers || !isLower(key)) && !isHeading})
		i, inRun = end, true
	}
	return found
}

func isIndented(line string) bool { return line[0] == ' ' || line[0] == '\t' }

func isAllTrailers(paragraph, extraKeys []string) bool {
	for i, line := range paragraph {
		_, _, isField := cutKey(line, extraKeys)
		isContinuation := i > 0 && isIndented(line)
		if !isField && !isContinuation && !isFooter(line) {
			return false
		}
	}
	return true
}

// startsRun reports whether lines that follow prose directly are trailers all the same.
// They are if the first is a sign-off, or if the second surely is a trailer.
func startsRun(lines, extraKeys []string) bool {
	if key, _, _ := cutKey(lines[0], extraKeys); strings.HasSuffix(strings.ToLower(key), "-by") {
		return true
	}
	for _, line := range lines[1:] {
		if !isIndented(line) {
			key, _, _ := cutKey(line, extraKeys)
			return isSurelyKey(key, extraKeys)
		}
	}
	return false
}

var footer = text.Pattern(`^(?:\(cherry picked from commit |Related work items: #|See merge request \S+\d$|# |#\t|#$|[-=_]{3,}$|BREAKING CHANGE:|This reverts commit |🤖 |\[(?:skip ci|ci skip)\]$|` +
	`(?i:close[sd]?|fix(?:e[sd])?|resolve[sd]?|refs?) (?:[\w./-]*#\d+[,. ]*)+$)`)

// isFooter reports whether a line is one without a key that git and other tools put among trailers. It ends a value.
func isFooter(line string) bool {
	return strings.IndexByte("(#-=_BT\xf0[CcFfRrS", line[0]) >= 0 && footer().MatchString(line) // the first test is the quicker
}

// wrapColumn is where editors and GitHub break a commit message's lines.
const wrapColumn = 72

// continues reports whether line carries on the value of the trailer with the given key.
func continues(previous, line, key string, allTrailers bool, extraKeys []string) bool {
	if isIndented(line) {
		return true
	}
	if isFooter(line) || isBookkeepingKey(key) {
		return false
	}
	next, _, isField := cutKey(line, extraKeys)
	if !isField {
		return true
	}
	if isSurelyKey(next, extraKeys) {
		return false
	}
	// A sentence may wrap just before a word that a colon follows.
	width := utf8.RuneCountInString(previous)
	wrapped := width <= wrapColumn+8 && width+len(next)+2 > wrapColumn && !strings.ContainsAny(previous[len(previous)-1:], ".!?")
	isOneWord := !strings.Contains(next, "-")
	if !isLower(next) {
		return wrapped && isOneWord
	}
	looksLikeProse := isOneWord && !isOwnKey(next, extraKeys) && !isLower(key)
	return wrapped || !allTrailers || looksLikeProse
}
