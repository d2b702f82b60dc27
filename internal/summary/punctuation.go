package summary

import (
	"slices"
	"strings"
	"unicode"

	"ctxjournal/internal/text"
	"ctxjournal/internal/words"
)

// Marks that come in pairs. No quote ends between the two.
const (
	openers = `([{（【「『《“«"~`
	closers = `)]}）】」』》”»"~`
)

// sentenceAndClauseEnds finds where the sentences and clauses of a text end, short of its own end, and outside any pair of marks.
// A comma ends no clause, since it as often parts a list or sets off a condition. The Chinese one does: lists there have their own.
func sentenceAndClauseEnds(s string) (sentences, clauses []int) {
	stops := words.SentenceEnds(strings.ReplaceAll(s, codeMark, "X"))
	var awaited []rune
	aside := 0 // where the last bracket opened
	for at, c := range s {
		rest := s[at:]
		if len(awaited) == 0 && slices.Contains(stops, at) {
			sentences = append(sentences, at)
		}
		if unicode.IsLetter(c) {
			continue
		}
		if len(awaited) == 0 && endsClause(rest) && !awaitsMainClause(s[:at], rest) {
			clauses = append(clauses, at)
		}
		switch closer, opens := closerOf(c, s[:at], rest); {
		case len(awaited) > 0 && c == awaited[len(awaited)-1]:
			awaited = awaited[:len(awaited)-1]
			if len(awaited) == 0 && isLastAside(s, aside, at+len(string(c))) {
				clauses = append(clauses, aside)
			}
		case opens:
			if len(awaited) == 0 {
				aside = at
			}
			awaited = append(awaited, closer)
		}
	}
	return sentences, clauses
}

func endsClause(rest string) bool {
	return text.HasPrefix(rest, ": ", "; ", " — ", " – ", " - ", " -- ", " | ", "：", "；", "，", "؛")
}

// awaitsMainClause reports whether a Chinese comma follows a condition or a time, such as "if …" or "after …".
func awaitsMainClause(before, rest string) bool {
	return strings.HasPrefix(rest, "，") && (text.ContainsAny(before, "如果", "若", "一旦", "除非") || text.HasSuffix(before, "时", "時", "后", "後", "前"))
}

// closerOf returns the mark that closes c, if c opens a pair and the rest of the text closes it.
func closerOf(c rune, before, rest string) (closer rune, opens bool) {
	if !strings.ContainsRune(openers, c) {
		return 0, false
	}
	closer = []rune(closers)[slices.Index([]rune(openers), c)]
	if c == '~' { // two strike words out, and one means "about"
		return closer, strings.HasSuffix(before, "~") && strings.Count(before, "~~")%2 == 0 && strings.Contains(rest[1:], "~~")
	}
	return closer, strings.ContainsRune(rest[len(string(c)):], closer)
}

// isLastAside reports whether s[start:end] is in round brackets, and ends its clause. The clause is whole without it.
func isLastAside(s string, start, end int) bool {
	isAside := strings.HasPrefix(s[start:], "（") || s[start] == '(' && strings.HasSuffix(s[:start], " ")
	isLast := end == len(s) || text.HasPrefix(s[end:], ".", "。") || endsClause(s[end:])
	return isAside && isLast
}
