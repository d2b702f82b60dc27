package recall

import (
	"slices"
	"strings"

	"ctxjournal/journal"
	"ctxjournal/journal/eventlog"
)

// Term is one argument of a search, which may be words or a path: "auth" and "next.js" can be either.
type Term struct {
	Words   string
	Path    string // "" if it cannot be one
	Certain bool   // it is written as a path, and exists
}

// FindAny is Find for terms. Those that may be paths are read both ways: what is about the path comes first, then what has the words.
func FindAny(j *journal.Journal, s Search, terms []Term) (hits []Hit, total int, err error) {
	byPath, byWords := s.with(terms, func(t Term) bool { return t.Path != "" }), s.with(terms, func(t Term) bool { return t.Certain })
	if len(byPath.Paths) == len(byWords.Paths) {
		return Find(j, byPath)
	}
	all, err := searchable(j, byWords)
	if err != nil {
		return nil, 0, err
	}
	readings := []Search{byPath, byWords}
	if len(terms) > 1 && byPath.Words != "" { // "test isolation" is hardly about the folder test
		slices.Reverse(readings)
	}
	var weak []Hit
	seen := map[*eventlog.Entry]bool{}
	for _, reading := range readings {
		matches, err := match(j, all, reading)
		if err != nil {
			return nil, 0, err
		}
		for _, h := range matches {
			if h.Weak {
				weak = append(weak, h)
			} else {
				hits = append(hits, h)
			}
		}
	}
	hits = slices.DeleteFunc(append(hits, weak...), func(h Hit) bool {
		isRepeat := seen[h.Entry]
		seen[h.Entry] = true
		return isRepeat
	})
	hits = withTraces(j, hits, all, byWords)
	return presentAll(j, hits, byWords.query(), s.Limit), len(hits), nil
}

func (s Search) with(terms []Term, isPath func(Term) bool) Search {
	var words []string
	for _, t := range terms {
		if isPath(t) {
			s.Paths = append(s.Paths, t.Path)
		} else {
			words = append(words, t.Words)
		}
	}
	s.Words = strings.TrimSpace(strings.Join(words, " "))
	return s
}
