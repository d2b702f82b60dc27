package summary

import (
	"slices"
	"strings"
	"unicode/utf8"

	"ctxjournal/internal/text"
)

const (
	maxWords    = 4  // in a phrase that names a thing
	maxClause   = 8  // words in a prohibition that is quoted whole
	maxHanRunes = 16 // characters that count as maxWords
)

// phrase is a stretch of one note, in the author's words.
type phrase struct {
	text     string
	terms    []string
	words    float64 // its length, as a reader feels it
	position int     // how many phrases precede it in its note
	part     bool    // cut from a longer name, so worth showing only if it recurs
	negated  bool
}

// reader finds the phrases in plain text.
type reader struct {
	source   string
	phrases  []phrase
	position int
}

// phrasesOf lists what may be quoted from a note. A sentence that forbids something yields
// only a phrase that still holds the forbidding word.
func phrasesOf(markdown string) []phrase {
	r := reader{source: plain(markdown)}
	tokens, forbidding := tokenize(r.source), false
	for len(tokens) > 0 && !forbidding {
		end := slices.IndexFunc(tokens, is(fullStop))
		if end < 0 {
			end = len(tokens)
		}
		sentence := tokens[:end]
		tokens = tokens[min(end+1, len(tokens)):]
		at := slices.IndexFunc(sentence, is(negator))
		if at < 0 {
			r.names(sentence)
			continue
		}
		// "Never do these:" reaches over all that follows.
		forbidding = sentence[end-1].kind == colon
		r.prohibition(sentence, at)
	}
	return r.phrases
}

func is(k kind) func(token) bool { return func(t token) bool { return t.kind == k } }

// names adds each run of words.
func (r *reader) names(tokens []token) {
	for start := 0; start < len(tokens); start++ {
		end := start
		for end < len(tokens) && tokens[end].kind == word {
			end++
		}
		if run := tokens[start:end]; len(run) > 0 {
			r.name(run)
			r.position++
		}
		start = end
	}
}

func (r *reader) name(run []token) {
	whole := run
	for len(whole) > 1 && length(whole) > maxWords+1 {
		whole = whole[:len(whole)-1]
	}
	shown := r.quote(whole)
	if isHan(firstRune(shown)) {
		shown = text.Clip(shown, maxHanRunes+4)
	}
	r.add(shown, whole, phrase{})
	for size := 2; size < min(len(run), maxWords); size++ {
		for i := 0; i+size <= len(run); i++ {
			r.add(r.quote(run[i:i+size]), run[i:i+size], phrase{part: true})
		}
	}
}

// prohibition adds the clause around the negator at index at, shortened around it where that is needed.
func (r *reader) prohibition(sentence []token, at int) {
	start, end := at, at+1
	for start > 0 && sentence[start-1].kind != colon {
		start--
	}
	for end < len(sentence) && (sentence[end].kind != colon || !slices.ContainsFunc(sentence[start:end], is(word))) {
		end++
	}
	if slices.ContainsFunc(sentence[start:end], is(word)) && slices.ContainsFunc(sentence[at:end], is(word)) {
		r.names(sentence[:start]) // a lead-in, as in "Clock skew: never trust the client's time"
	} else {
		start = 0 // "Optional chaining: do not use"
	}
	from, to := window(sentence[start:end], at-start)
	kept := sentence[start+from : start+to]
	shown := r.quote(kept)
	if slices.ContainsFunc(sentence[start+to:end], is(word)) {
		shown += "…"
	}
	if slices.ContainsFunc(sentence[start:start+from], is(word)) {
		shown = "…" + shown
	}
	r.add(shown, kept, phrase{negated: true})
	r.position++
}

// window picks the tokens to quote from a clause: the negator, what it governs, and as much more as fits.
func window(clause []token, at int) (from, to int) {
	from, to = at, at+1
	next := func() bool { // takes in the next run of words
		i := slices.IndexFunc(clause[to:], is(word))
		if i < 0 || length(clause[from:to+i+1]) > maxClause && slices.ContainsFunc(clause[from:to], is(word)) || i > maxClause {
			return false
		}
		for to += i + 1; to < len(clause) && clause[to].kind == word && length(clause[from:to+1]) <= maxClause; {
			to++
		}
		return true
	}
	previous := func() bool {
		i := from - 1
		for i >= 0 && clause[i].kind != word {
			i--
		}
		if i < 0 || length(clause[i:to]) > maxClause && slices.ContainsFunc(clause[from:to], is(word)) || from-i > maxClause {
			return false
		}
		for from = i; from > 0 && clause[from-1].kind == word && length(clause[from-1:to]) <= maxClause; {
			from--
		}
		return true
	}
	for next(); previous() || next(); {
	}
	if !slices.ContainsFunc(clause[to:], is(word)) { // "is not allowed", 使わないでください
		for to < len(clause) && (clause[to].kind == filler || clause[to].kind == negator) && to-at < maxClause {
			to++
		}
	}
	return from, to
}

// length counts words, and characters at four to the word where a script has no spaces.
func length(tokens []token) float64 {
	total := 0.0
	for _, t := range tokens {
		switch {
		case isHan(firstRune(t.key)):
			total += float64(utf8.RuneCountInString(t.key)) * maxWords / maxHanRunes
		case t.kind <= noise:
			total++
		}
	}
	return total
}

// quote returns the text of some tokens, less any bracket or quotation mark that they leave unpaired.
func (r *reader) quote(tokens []token) string {
	s := r.source[tokens[0].start:tokens[len(tokens)-1].end]
	for _, pair := range [...][2]string{{"(", ")"}, {"（", "）"}, {"“", "”"}, {"「", "」"}, {"《", "》"}} {
		if len(tokens) > 1 && strings.Count(s, pair[0]) != strings.Count(s, pair[1]) {
			s = strings.NewReplacer(pair[0], " ", pair[1], " ").Replace(s)
		}
	}
	return text.Clean(strings.Map(func(c rune) rune {
		if c == '"' || c == '[' || c == ']' {
			return -1
		}
		return c
	}, s))
}

func (r *reader) add(shown string, tokens []token, p phrase) {
	for _, t := range tokens {
		if t.kind == word {
			t.terms(func(term string) { p.terms = append(p.terms, term) })
		}
	}
	if len(p.terms) > 0 {
		p.text, p.words, p.position = shown, length(tokens), r.position
		r.phrases = append(r.phrases, p)
	}
}

// forbids reports whether a heading such as "Don't" makes all that stands under it a prohibition.
func forbids(heading string) bool {
	tokens := tokenize(plain(heading))
	return len(tokens) <= maxWords+1 && slices.ContainsFunc(tokens, is(negator))
}
