package summary

import "slices"

// prohibition adds the clause around the negator at index at, shortened around it where that is needed.
func (r *reader) prohibition(sentence []token, at int) {
	start, end := at, at+1
	for start > 0 && sentence[start-1].kind != colon {
		start--
	}
	for end < len(sentence) && (sentence[end].kind != colon || !hasWord(sentence[start:end])) {
		end++
	}
	if hasWord(sentence[start:end]) && hasWord(sentence[at:end]) {
		r.names(sentence[:start]) // a lead-in, as in "Clock skew: never trust the client's time"
	} else {
		start = 0 // "Optional chaining: do not use"
	}
	from, to := windowAround(sentence[start:end], at-start)
	kept := sentence[start+from : start+to]
	shown := r.quote(kept)
	if hasWord(sentence[start+to : end]) {
		shown += "…"
	}
	if hasWord(sentence[start : start+from]) {
		shown = "…" + shown
	}
	r.add(shown, kept, phrase{negated: true})
	r.position++
}

// window is the tokens of a clause that are quoted: the negator, what it governs, and as much more as fits.
type window struct {
	clause       []token
	at, from, to int
}

func windowAround(clause []token, at int) (from, to int) {
	w := window{clause: clause, at: at, from: at, to: at + 1}
	for grew := true; grew; {
		grew = w.growRight()
		grew = w.growLeft() || grew
	}
	if !hasWord(clause[w.to:]) { // "is not allowed", 使わないでください
		for w.to < len(clause) && (clause[w.to].kind == filler || clause[w.to].kind == negator) && w.to-at < maxClause {
			w.to++
		}
	}
	if w.from == at && at > 0 && clause[at].key == "not" && clause[at-1].kind == filler { // "Do not"
		w.from--
	}
	return w.from, w.to
}

func hasWord(tokens []token) bool { return slices.ContainsFunc(tokens, is(word)) }

// allows reports whether the window may span these tokens. One that says nothing yet may go further for its first word.
func (w *window) allows(from, to int) bool {
	return length(w.clause[from:to]) <= maxClause || !hasWord(w.clause[w.from:w.to]) && to-from <= 2*maxClause
}

// growRight takes in the next run of words, unless a comma has closed what the negator governs.
func (w *window) growRight() bool {
	gap := slices.IndexFunc(w.clause[w.to:], is(word))
	if gap < 0 || !w.allows(w.from, w.to+gap+1) || slices.ContainsFunc(w.clause[w.to:w.to+gap], is(comma)) && hasWord(w.clause[w.at:w.to]) {
		return false
	}
	w.to += gap + 1
	for w.to < len(w.clause) && w.clause[w.to].kind == word && w.allows(w.from, w.to+1) {
		w.to++
	}
	return true
}

func (w *window) growLeft() bool {
	i := w.from - 1
	for i >= 0 && w.clause[i].kind != word {
		i--
	}
	if i < 0 || !w.allows(i, w.to) || w.from < w.at && slices.ContainsFunc(w.clause[i:w.from], is(comma)) {
		return false
	}
	w.from = i
	for w.from > 0 && w.clause[w.from-1].kind == word && w.allows(w.from-1, w.to) {
		w.from--
	}
	return true
}

// Forbids reports whether a heading such as "Don't" makes all that stands under it a prohibition.
func Forbids(heading string) bool {
	tokens := tokenize(plain(heading))
	return len(tokens) <= maxWords+1 && slices.ContainsFunc(tokens, is(negator))
}
