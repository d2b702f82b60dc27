package trailer

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"ctxjournal/internal/secret"
	"ctxjournal/internal/text"
)

// field is a "Key: value" in a trailer's position, whoever's key it is.
type field struct {
	key, value string
	start, end int  // its lines
	counts     bool // false for a lower-case key in a paragraph that also holds prose, and for the heading of a list
}

// entry returns the journal trailer that the field states, if any.
func (f field) entry(extraKeys []string) (Trailer, bool) {
	trailer, known := lookUp(f.key, extraKeys)
	if !known || !f.counts {
		return trailer, false
	}
	trailer.Text = text.Clean(f.value)
	if redacted := secret.Redact(trailer.Text); redacted != trailer.Text {
		trailer.Text, trailer.Unredacted = redacted, trailer.Text
	}
	if isNone(trailer.Text) {
		isVeto := trailer.Key == ownKeys[Memory]
		trailer.Kind = None
		return trailer, isVeto
	}
	if trailer.Key == ownKeys[Memory] && isMeasurement(trailer.Text) {
		return trailer, false
	}
	return trailer, strings.ContainsFunc(trailer.Text, func(c rune) bool { return unicode.In(c, unicode.L, unicode.N, unicode.So) })
}

// isBookkeeping reports whether the field is another tool's trailer, and so no part of the prose.
func (f field) isBookkeeping() bool {
	value := strings.TrimSpace(f.value)
	return isBookkeepingKey(f.key) || value != "" && !strings.Contains(value, " ") && strings.ContainsAny(value, "0123456789/@")
}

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

// quotedLines marks code fences and HTML comments. One that is never closed hides nothing.
func quotedLines(lines []string) []bool {
	quoted := make([]bool, len(lines))
	unclosed := map[byte]bool{}
	for i := 0; i < len(lines); i++ {
		opener := opener(strings.TrimLeft(lines[i], " \t"))
		if opener == "" || unclosed[opener[0]] {
			continue
		}
		end := i
		if opener[0] != '<' {
			end++
		}
		for end < len(lines) && !closes(strings.TrimLeft(lines[end], " \t"), opener) {
			end++
		}
		if end == len(lines) {
			unclosed[opener[0]] = true
			continue
		}
		for ; i <= end; i++ {
			quoted[i] = true
		}
		i = end
	}
	return quoted
}

func opener(line string) string {
	switch {
	case strings.HasPrefix(line, "<!--"):
		return "<!--"
	case strings.HasPrefix(line, "```"), strings.HasPrefix(line, "~~~"):
		if info := strings.TrimLeft(line, line[:1]); !strings.Contains(info, line[:1]) {
			return line[:len(line)-len(info)]
		}
	}
	return ""
}

func closes(line, opener string) bool {
	if opener[0] == '<' {
		return strings.Contains(line, "-->")
	}
	return strings.HasPrefix(line, opener) && strings.Trim(line, opener[:1]) == ""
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
	whole := isAllTrailers(lines[start:], extraKeys)
	inRun := true
	for i := start; i < len(lines); {
		key, value, isField := cutKey(lines[i], extraKeys)
		if !isField || !inRun && !startsRun(lines[i:], extraKeys) {
			inRun = endsValue(lines[i]) || isField && isBookkeepingKey(key)
			i++
			continue
		}
		end := i + 1
		for end < len(lines) && continues(lines[end-1], lines[end], key, whole, extraKeys) {
			end++
		}
		isHeading := value == "" && end > i+1 && listItem().MatchString(lines[i+1])
		if end > i+1 {
			value += " " + strings.Join(lines[i+1:end], " ")
		}
		found = append(found, field{key: key, value: value, start: i, end: end, counts: (whole || !isLower(key)) && !isHeading})
		i, inRun = end, true
	}
	return found
}

var listItem = text.Pattern(`^\s*(?:[-*+]|\d+[.)]) `)

func isIndented(line string) bool { return line[0] == ' ' || line[0] == '\t' }

func isAllTrailers(paragraph, extraKeys []string) bool {
	for i, line := range paragraph {
		if _, _, isField := cutKey(line, extraKeys); !isField && !endsValue(line) && (i == 0 || !isIndented(line)) {
			return false
		}
	}
	return true
}

// startsRun reports whether lines that follow prose directly are trailers all the same: a sign-off,
// or a line that one or another journal trailer follows.
func startsRun(lines, extraKeys []string) bool {
	if key, _, _ := cutKey(lines[0], extraKeys); strings.HasSuffix(strings.ToLower(key), "-by") {
		return true
	}
	for _, line := range lines[1:] {
		if !isIndented(line) {
			key, _, _ := cutKey(line, extraKeys)
			_, known := lookUp(key, extraKeys)
			return known && !isLower(key) || isBookkeepingKey(key)
		}
	}
	return false
}

var footer = text.Pattern(`^(?:\(cherry picked from commit |Related work items: #|See merge request \S+\d$|# |#\t|#$|[-=_]{3,}$|BREAKING CHANGE:|This reverts commit |🤖 |\[(?:skip ci|ci skip)\]$|` +
	`(?i:close[sd]?|fix(?:e[sd])?|resolve[sd]?|refs?) (?:[\w./-]*#\d+[,. ]*)+$)`)

// endsValue knows the lines without a key that git and other tools put among trailers.
func endsValue(line string) bool {
	return strings.IndexByte("(#-=_BT\xf0[CcFfRrS", line[0]) >= 0 && footer().MatchString(line)
}

// wrapColumn is where editors and GitHub break a commit message's lines.
const wrapColumn = 72

// continues reports whether line carries on the value of the trailer with the given key.
func continues(previous, line, key string, whole bool, extraKeys []string) bool {
	if isIndented(line) {
		return true
	}
	if endsValue(line) || isBookkeepingKey(key) {
		return false
	}
	next, _, isField := cutKey(line, extraKeys)
	if !isField {
		return true
	}
	_, known := lookUp(next, extraKeys)
	if known && !isLower(next) || isBookkeepingKey(next) {
		return false
	}
	// A sentence may wrap just before a word that a colon follows.
	width := utf8.RuneCountInString(previous)
	wrapped := width <= wrapColumn+8 && width+len(next)+2 > wrapColumn && !strings.ContainsAny(previous[len(previous)-1:], ".!?")
	if isLower(next) {
		return wrapped || !whole || !known && !strings.Contains(next, "-") && !isLower(key)
	}
	return wrapped && !strings.Contains(next, "-")
}
