package summary

import (
	"slices"
	"strings"
	"unicode"

	"ctxjournal/internal/dates"
	"ctxjournal/internal/markdown"
	"ctxjournal/internal/text"
	"ctxjournal/internal/words"
)

const (
	maxQuoteBytes = 400
	fewWords      = 3 // a clause with fewer, such as "Note" or "fix(api)", is no thought yet
)

// wordings lists the ways to quote a note, shortest first. Each runs from its start to a mark of its author's.
// The last is the whole of a heading, a lead-in or a revert, and the opening sentence of an entry.
// isWhole says that the last one is all of the note.
func (p plainText) wordings(kind Kind) (found []string, isWhole bool) {
	for _, end := range p.ends(kind) {
		isBrokenOff := p.isPartly || strings.Count(p.words, "(") > strings.Count(p.words, ")")
		if isBrokenOff && end == len(p.words) {
			break
		}
		const inLine = "; " // a quote never opens a block, so its start needs no escape
		wording := strings.TrimPrefix(markdown.Inline(inLine+p.upTo(end)), inLine)
		if len(wording) > maxQuoteBytes || !strings.ContainsFunc(wording, unicode.IsLetter) {
			break
		}
		found, isWhole = append(found, wording), end == len(p.words)
	}
	return found, isWhole
}

// ends lists the offsets at which a quote may end.
func (p plainText) ends(kind Kind) []int {
	sentences, clauses := marks(p.words)
	sentences = append(sentences, len(p.words))
	last := slices.IndexFunc(sentences, func(end int) bool {
		return end == len(p.words) || kind == Entry && p.holdsThought(end) && !p.isTakenBack(end, sentences)
	})
	if kind != Entry {
		clauses = slices.Sorted(slices.Values(append(clauses, sentences[:last]...)))
	}
	end := sentences[last]
	clauses = slices.DeleteFunc(clauses, func(at int) bool {
		return kind == Revert || at >= end || !p.holdsThought(at) || p.losesNegation(at, end)
	})
	return append(clauses, end)
}

// holdsThought reports whether the text before an offset says enough to be quoted. What names a day says when, and seldom what.
func (p plainText) holdsThought(end int) bool {
	_, undated, isDated := dates.Cut(p.words[:end])
	if isDated {
		return countWords(undated) >= 2*fewWords
	}
	return countWords(p.words[:end]) >= fewWords
}

// losesNegation reports whether a cut would leave out the only word that forbids, as in "Optional chaining in views: never".
func (p plainText) losesNegation(cut, end int) bool {
	return words.Negates(p.words[cut:end]) && !words.Negates(p.words[:cut])
}

// isTakenBack reports whether the sentence that ends at an offset is answered by the next: "Force push to main? Never."
func (p plainText) isTakenBack(end int, sentences []int) bool {
	next := slices.Index(sentences, end) + 1
	if next == len(sentences) {
		return false
	}
	isAnswer := text.HasSuffix(p.words[:end], "?", "？") || countWords(p.words[end:sentences[next]]) <= fewWords+1
	return isAnswer && p.losesNegation(end, sentences[next])
}

// countWords counts what spaces set apart and has a letter. In a script without spaces, two characters count as a word.
func countWords(s string) int {
	halves := 0
	for field := range strings.FieldsSeq(s) {
		unspaced := 0
		for _, c := range field {
			if words.IsUnspaced(c) {
				unspaced++
			}
		}
		if strings.ContainsFunc(field, unicode.IsLetter) || strings.Contains(field, codeMark) {
			halves += max(2, unspaced)
		}
	}
	return halves / 2
}

// Marks that come in pairs. No quote ends between the two.
const (
	openers = `([{（【「『《“«"~`
	closers = `)]}）】」』》”»"~`
)

// marks finds where the sentences and clauses of a text end, short of its own end, and outside any pair of marks.
// A comma ends no clause, since it as often parts a list or sets off a condition. The Chinese one does: lists there have their own.
func marks(s string) (sentences, clauses []int) {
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
	return isAside && (end == len(s) || text.HasPrefix(s[end:], ".", "。") || endsClause(s[end:]))
}

// Forbids reports whether a short heading such as "Don't" makes all that stands under it a prohibition.
func Forbids(heading string) bool { return countWords(heading) <= 2*fewWords && words.Negates(heading) }
