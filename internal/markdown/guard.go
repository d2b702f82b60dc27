package markdown

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"ctxjournal/internal/text"
)

// The punctuation of a sentence, which stays outside a code span.
const (
	openingMarks = `("'`
	closingMarks = `.,;:!?)"'`
)

// longestGroup is the most bytes that one code span takes in to reach the } or > that closes its first word.
const longestGroup = 80

// guardWords returns a span of line that holds no backtick, with each run of words that a tool would misread in a code span.
func guardWords(line string, within Span, links linkRule) string {
	var out strings.Builder
	done := within.Start
	for _, run := range riskyRuns(line[:within.End], within.Start, links) {
		out.WriteString(line[done:run.Start])
		onlyBrackets := links == noLinks && !isRisky(line, run, allLinks)
		if canQuote(line, run) && !onlyBrackets {
			out.WriteString("`" + run.In(line) + "`")
		} else {
			out.WriteString(escapeMarks(run.In(line)))
		}
		done = run.End
	}
	return out.String() + line[done:within.End]
}

// canQuote reports whether backticks around a span would open and close it. Two spans that touch read as one.
func canQuote(line string, s Span) bool {
	before, after := line[:s.Start], line[s.End:]
	return !strings.HasSuffix(before, "`") && !strings.HasSuffix(before, `\`) && !strings.HasPrefix(after, "`")
}

// riskyRuns finds the risky words of line from a place on. Neighbours make one run.
func riskyRuns(line string, from int, links linkRule) []Span {
	var runs []Span
	for at := from; at < len(line); {
		word := Span{at, wordEnd(line, at)}
		if word.End == at {
			_, size := utf8.DecodeRuneInString(line[at:])
			at += size
			continue
		}
		if isRisky(line, word, links) {
			word.End = groupEnd(line, word)
			if last := len(runs) - 1; last >= 0 && line[runs[last].End:at] == " " && !endsPhrase(runs[last].In(line)) {
				runs[last].End = word.End
			} else {
				runs = append(runs, word)
			}
		}
		at = word.End
	}
	for i, run := range runs {
		runs[i] = withoutPunctuation(line, run)
	}
	return runs
}

func endsPhrase(s string) bool { return strings.ContainsAny(s[len(s)-1:], ".,;:") }

// wordEnd is the place of the next space, or of the next character of a script that is written without spaces.
func wordEnd(line string, at int) int {
	isImport := line[at] == '@' // its path may be in any script
	size := strings.IndexFunc(line[at:], func(c rune) bool {
		isWidePunctuation := c > unicode.MaxASCII && unicode.IsPunct(c)
		endsWord := c == ' ' || isWidePunctuation
		return endsWord || isChineseOrJapanese(c) && !isImport
	})
	if size < 0 {
		return len(line)
	}
	return at + size
}

// isChineseOrJapanese reports whether c is of a script in which formatters may break a line between any two characters.
func isChineseOrJapanese(c rune) bool {
	return c > unicode.MaxLatin1 && (c == 'ー' || unicode.In(c, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Bopomofo))
}

// groupEnd is the end of the word that closes a brace or tag which this word leaves open, or else of this word.
func groupEnd(line string, word Span) int {
	for _, pair := range [...]string{"{}", "<>"} {
		open := strings.LastIndexByte(word.In(line), pair[0])
		if open < 0 || open < strings.LastIndexByte(word.In(line), pair[1]) {
			continue
		}
		rest := line[word.Start+open : min(len(line), word.End+longestGroup)]
		hasTagName := len(rest) > 1 && (text.IsLetter(rest[1]) || rest[1] == '!')
		isComparison := pair[0] == '<' && !hasTagName
		if size := closer(rest, pair[0], pair[1]); size > 0 && !isComparison {
			return wordEnd(line, word.Start+open+size)
		}
	}
	return word.End
}

// withoutPunctuation leaves out the marks of the sentence around a run, but not a bracket or quotation mark that pairs with one inside it.
func withoutPunctuation(line string, run Span) Span {
	inner := strings.TrimLeft(run.In(line), openingMarks)
	start := run.End - len(inner)
	end := start + len(strings.TrimRight(inner, closingMarks))
	for _, pair := range [...]string{`""`, "''", "()", "()"} {
		if isUnpaired(line[start:end], pair[0], pair[1]) && end < run.End && line[end] == pair[1] {
			end++
		}
	}
	if end < run.End && line[end-1] == '\\' {
		end++
	}
	if start > run.Start && line[start-1] == '(' && isUnpaired(line[start:end], ')', '(') {
		start--
	}
	return Span{start, end}
}

// isUnpaired reports whether s has a mark that lacks its partner.
func isUnpaired(s string, mark, partner byte) bool {
	count := strings.Count(s, string(mark))
	if mark == partner {
		return count%2 == 1
	}
	return count > strings.Count(s, string(partner))
}

// isRisky reports whether a word has a mark that Markdown, MDX, a formatter or an agent's loader would act on.
func isRisky(line string, word Span, links linkRule) bool {
	for at := word.Start; at < word.End; at++ {
		before, after := line[word.Start:at], line[at+1:]
		switch line[at] {
		case '\\':
			if after == "" && links == noLinks { // it would escape the label's bracket
				return true
			}
			at++
		case '{', '*':
			return true
		case '<':
			if !strings.HasPrefix(after, " ") {
				return true
			}
		case '_':
			if !endsInWord(before) || !startsWithWord(after) {
				return true
			}
		case '@':
			hasPath := after != "" && after[0] != ' ' && !strings.HasPrefix(after, strayBacktick)
			if hasPath && mayStartImport(before) {
				return true
			}
		case '[': // an image, or what markdownlint takes for a link written backwards
			if links == noLinks || strings.HasSuffix(before, "!") || strings.HasSuffix(before, ")") {
				return true
			}
		case ']':
			if links == noLinks || strings.HasPrefix(after, "(") {
				return true
			}
		}
	}
	return hasBrokenAddress(word.In(line))
}

func endsInWord(s string) bool {
	last, _ := utf8.DecodeLastRuneInString(s)
	return unicode.IsLetter(last) || unicode.IsDigit(last)
}

func startsWithWord(s string) bool {
	first, _ := utf8.DecodeRuneInString(s)
	return (unicode.IsLetter(first) || unicode.IsDigit(first)) && !isChineseOrJapanese(first)
}

// escapeMarks puts a backslash before each mark that can be risky, where a code span will not do.
func escapeMarks(s string) string {
	var out strings.Builder
	for i := 0; i < len(s); i++ {
		switch {
		case s[i] == '\\' && i+1 < len(s):
			out.WriteByte('\\')
			i++
		case strings.IndexByte(`{*<_@[]\`, s[i]) >= 0:
			out.WriteByte('\\')
		}
		out.WriteByte(s[i])
	}
	return out.String()
}
