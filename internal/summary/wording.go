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
		isBrokenOff := p.isCutShort || strings.Count(p.words, "(") > strings.Count(p.words, ")")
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
	sentences, clauses := sentenceAndClauseEnds(p.words)
	sentences = append(sentences, len(p.words))
	last := slices.IndexFunc(sentences, func(end int) bool {
		if end == len(p.words) {
			return true
		}
		return kind == Entry && p.holdsThought(end) && !p.isTakenBack(end, sentences)
	})
	if kind != Entry {
		clauses = slices.Sorted(slices.Values(append(clauses, sentences[:last]...)))
	}
	end := sentences[last]
	if kind == Revert { // it is quoted whole, or not at all
		return []int{end}
	}
	clauses = slices.DeleteFunc(clauses, func(at int) bool {
		return at >= end || !p.holdsThought(at) || p.losesNegation(at, end)
	})
	return append(clauses, end)
}

// holdsThought reports whether the text before an offset says enough to be quoted.
// A text with a date needs twice the words, since it often says only when something happened.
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

// Forbids reports whether a short heading such as "Don't" makes all that stands under it a prohibition.
func Forbids(heading string) bool { return countWords(heading) <= 2*fewWords && words.Negates(heading) }
