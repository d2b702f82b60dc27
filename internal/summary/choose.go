package summary

import (
	"math"
	"slices"
	"strings"
)

// reading is a note with its phrases.
type reading struct {
	*Note
	phrases []phrase
	terms   []string // each once
}

// bodyPosition is how far a section's text counts as lying behind its heading, in phrases.
const bodyPosition = 6

func read(note *Note) reading {
	r := reading{Note: note, phrases: headline(note.Title)}
	for _, p := range phrasesOf(note.Text, note.Undone) {
		if note.Title != "" {
			p.position += bodyPosition
		}
		r.phrases = append(r.phrases, p)
	}
	for i := range r.phrases {
		if r.phrases[i].partOf == "" {
			r.terms = append(r.terms, r.phrases[i].terms...)
		}
	}
	slices.Sort(r.terms)
	r.terms = slices.Compact(r.terms)
	return r
}

// frequencies counts the notes that use each term.
type frequencies struct {
	notes int
	of    map[string]int
}

func (f *frequencies) add(readings []reading) {
	if f.of == nil {
		f.of = map[string]int{}
	}
	f.notes += len(readings)
	for _, r := range readings {
		for _, term := range r.terms {
			f.of[term]++
		}
	}
}

// candidate is a phrase, and the notes of one group that hold it.
type candidate struct {
	phrase
	notes   []int
	warning string // what must stand before it: "reverted", or a heading such as "Don't"
	worth   float64
}

// chooser picks a group's phrases one by one, each time the one that adds most to those before it.
type chooser struct {
	candidates []*candidate
	weights    map[string]float64
	quoted     []bool // by note
	chosen     int
}

// newChooser weighs a term by how many of the group's notes use it, and how few others do.
func newChooser(readings []reading, all frequencies, label string) *chooser {
	c := &chooser{weights: map[string]float64{}, quoted: make([]bool, len(readings))}
	var own frequencies
	own.add(readings)
	for term, n := range own.of {
		c.weights[term] = (1 + math.Log(float64(n))) * math.Log(1+float64(all.notes)/float64(all.of[term]))
		if all.of[term] > 4 && all.of[term]*2 > all.notes { // a signature or a template's label
			c.weights[term] /= 10
		}
	}
	for _, term := range queryTerms(label) {
		c.weights[term] /= 4
	}
	byText := map[[2]string]*candidate{}
	for i, r := range readings {
		warning := r.warning()
		for _, p := range r.phrases {
			key := [2]string{warning, strings.ToLower(p.text)}
			known := byText[key]
			if known == nil {
				known = &candidate{phrase: p, warning: warning}
				byText[key], c.candidates = known, append(c.candidates, known)
			}
			known.position = min(known.position, p.position)
			if !slices.Contains(known.notes, i) {
				known.notes = append(known.notes, i)
			}
			known.heading = known.heading || p.heading
			if known.partOf != p.partOf {
				known.partOf = "" // it recurs in different names, so it is a name itself
			}
		}
	}
	c.candidates = slices.DeleteFunc(c.candidates, func(p *candidate) bool { return p.partOf != "" })
	for _, p := range c.candidates {
		p.worth = p.shape()
	}
	return c
}

func (n *Note) warning() string {
	switch {
	case n.Undone:
		return "reverts about"
	case n.Topic != "" && Forbids(n.Topic):
		return "under “" + title(n.Topic) + "”"
	case n.Title != "" && Forbids(n.Title):
		return "under “" + title(n.Title) + "”"
	}
	return ""
}

// shape favours a phrase of a few words that opens its note or recurs. One plain word rarely says much.
func (p *candidate) shape() float64 {
	worth := (1 + math.Log(float64(len(p.notes)))/2) / (1 + float64(p.position)/4) / math.Pow(float64(len(p.terms)), 0.7)
	switch {
	case p.heading:
		worth *= 3
	case p.words > 1:
	case isName(p.text):
		worth *= 0.9
	default:
		worth *= 0.4
	}
	if strings.HasPrefix(p.text, "…") {
		worth *= 0.5
	}
	if strings.HasSuffix(p.text, "…") {
		worth *= 0.7
	}
	return worth
}

// isName reports whether a single word is an identifier, or a compound in a script without spaces.
func isName(s string) bool {
	if isHan(firstRune(s)) {
		return len(s) >= len("四个字符")
	}
	return strings.ContainsAny(s, "_.:#-") || s[1:] != strings.ToLower(s[1:]) && s != strings.ToUpper(s)
}

// next returns the best phrase of at most room bytes, or nil when none adds anything.
func (c *chooser) next(room int) *candidate {
	var best *candidate
	highest := 0.0
	for _, p := range c.candidates {
		if score := c.score(p); score > highest && len(p.text) <= room {
			best, highest = p, score
		}
	}
	if best == nil {
		return nil
	}
	c.chosen++
	for _, term := range best.terms {
		c.weights[term] = 0
	}
	for _, note := range best.notes {
		c.quoted[note] = true
	}
	return best
}

// enoughPhrases is how many make a line that a stray word would only blur.
const enoughPhrases = 2

func (c *chooser) score(p *candidate) float64 {
	isOneWord := p.words <= 1 && !p.heading
	isStray := isOneWord && len(p.notes) < minSplit && !isName(p.text)
	if isStray && c.chosen >= enoughPhrases {
		return 0
	}
	sum, fresh := 0.0, 0
	for _, term := range p.terms {
		if weight := c.weights[term]; weight > 0 {
			sum, fresh = sum+weight, fresh+1
		}
	}
	if fresh*2 <= len(p.terms) && (fresh == 0 || len(p.terms) > 2) {
		return 0
	}
	if !slices.ContainsFunc(p.notes, func(note int) bool { return !c.quoted[note] }) {
		if p.words <= 1 && !isName(p.text) || strings.Contains(p.text, "…") {
			return 0
		}
		sum /= 8
	}
	return sum * p.worth
}
