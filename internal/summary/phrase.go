package summary

import (
	"slices"
	"strings"
	"unicode"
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
	partOf   string  // the longer name that it is cut from
	negated  bool
	heading  bool // the author chose it to stand for the note
}

// reader finds the phrases in plain text.
type reader struct {
	source   string
	phrases  []phrase
	position int
}

// phrasesOf lists what may be quoted from a note. A sentence that forbids something yields
// only a phrase that still holds the forbidding word.
// In a note that is only named as a subject, which advises nothing, such words are passed over.
func phrasesOf(markdown string, asSubject bool) []phrase {
	r := reader{source: plain(markdown)}
	tokens, forbidding, previous := tokenize(r.source), false, 0
	for i := range tokens {
		if asSubject && tokens[i].kind == negator {
			tokens[i].kind = filler
		}
	}
	for len(tokens) > 0 && !forbidding {
		end := slices.IndexFunc(tokens, is(fullStop))
		if end < 0 {
			end = len(tokens)
		}
		sentence := tokens[:end]
		tokens = tokens[min(end+1, len(tokens)):]
		at := slices.IndexFunc(sentence, is(negator))
		if at >= 0 && !slices.ContainsFunc(sentence, is(word)) { // "Force pushing? Never." is about its neighbours
			return r.phrases[:previous]
		}
		if len(sentence) > 0 {
			previous = len(r.phrases)
		}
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

// headline quotes the first clause of a heading whole where it is short, and else its phrases.
func headline(heading string) []phrase {
	phrases := phrasesOf(heading, false)
	r := reader{source: plain(heading)}
	tokens := tokenize(r.source)
	if at := slices.IndexFunc(tokens, is(word)); at >= 0 && !slices.ContainsFunc(tokens, is(negator)) {
		start, end := at, at
		for start > 0 && tokens[start-1].kind == filler {
			start--
		}
		for end < len(tokens) && tokens[end].kind <= filler {
			end++
		}
		if length(tokens[start:end]) <= maxClause {
			r.add(r.quote(tokens[start:end]), tokens[start:end], phrase{heading: true})
			return append(r.phrases, phrases[min(1, len(phrases)):]...)
		}
	}
	if len(phrases) > 0 {
		phrases[0].heading = true
	}
	return phrases
}

func is(k kind) func(token) bool { return func(t token) bool { return t.kind == k } }

// names adds each run of words.
func (r *reader) names(tokens []token) {
	for start := 0; start < len(tokens); start++ {
		end := start
		for end < len(tokens) && (tokens[end].kind == word || r.qualifies(tokens, end) || end > start && bridges(tokens[start:], end-start)) {
			end++
		}
		if run := tokens[start:end]; len(run) > 0 {
			r.name(run)
			r.position++
		}
		start = end
	}
}

var number = text.Pattern(`^\d{1,4}(?:\.\d+){0,2}[a-z]{0,2}$`)

// qualifies reports whether the token at i is a number that a word beside it needs, as in "30 seconds", "300ms timeout" and "Node 18".
func (r *reader) qualifies(tokens []token, i int) bool {
	t := tokens[i]
	if t.kind != noise || t.key[0] > '9' || !number().MatchString(t.key) {
		return false
	}
	if i+1 < len(tokens) && tokens[i+1].kind == word {
		if next := tokens[i+1].key; t.key[len(t.key)-1] > '9' || strings.HasSuffix(next, "s") || slices.Contains(strings.Fields(measures), next) {
			return true
		}
	}
	followsName := i > 0 && tokens[i-1].kind == word && unicode.IsUpper(firstRune(r.source[tokens[i-1].start:]))
	return followsName && (i+1 == len(tokens) || tokens[i+1].kind != comma)
}

// bridges reports whether the token at i joins two short names, as in "order of callbacks".
func bridges(tokens []token, i int) bool {
	switch tokens[i].key {
	case "of", "in", "on", "for", "to", "with", "from", "per":
		after := 0
		for i+1+after < len(tokens) && tokens[i+1+after].kind == word {
			after++
		}
		return after > 0 && i+1+after <= maxWords+1 && !slices.ContainsFunc(tokens[:i], is(filler))
	}
	return false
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
			if part := run[i : i+size]; !slices.ContainsFunc(run[max(i-1, 0):i+size], is(noise)) && !slices.ContainsFunc(part, is(filler)) {
				r.add(r.quote(part), part, phrase{partOf: shown})
			}
		}
	}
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
