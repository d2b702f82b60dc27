package summary

import "slices"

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
		if i < 0 || slices.ContainsFunc(clause[to:to+i], is(comma)) && slices.ContainsFunc(clause[at:to], is(word)) || length(clause[from:to+i+1]) > maxClause && slices.ContainsFunc(clause[from:to], is(word)) || i > maxClause {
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
		if i < 0 || from < at && slices.ContainsFunc(clause[i:from], is(comma)) || length(clause[i:to]) > maxClause && slices.ContainsFunc(clause[from:to], is(word)) || from-i > maxClause {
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
	if from == at && at > 0 && clause[at].key == "not" && clause[at-1].kind == filler { // "Do not"
		from--
	}
	return from, to
}

// Forbids reports whether a heading such as "Don't" makes all that stands under it a prohibition.
func Forbids(heading string) bool {
	tokens := tokenize(plain(heading))
	return len(tokens) <= maxWords+1 && slices.ContainsFunc(tokens, is(negator))
}
