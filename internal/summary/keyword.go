package summary

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"ctxjournal/internal/text"
)

// byWord groups notes by the words that most of them open with. The last group takes the rest, and has no label.
func byWord(notes []*Note, limit int) []group {
	var groups []group
	if limit > 1 {
		openings := make([]string, len(notes))
		for i, note := range notes {
			openings[i] = strings.ToLower(note.opening())
		}
		notes = slices.Clone(notes)
		for _, key := range keywords(notes[:min(len(notes), sampleSize/4)], limit-1) {
			g := group{label: key.shown}
			for i, note := range notes {
				if note != nil && occurrences(openings[i], openings[i], key.term) > 0 {
					g.notes, notes[i] = append(g.notes, note), nil
				}
			}
			groups = append(groups, g)
		}
		notes = slices.DeleteFunc(notes, func(n *Note) bool { return n == nil })
		slices.SortFunc(groups, bySize)
	}
	return slices.DeleteFunc(append(groups, group{notes: notes}), func(g group) bool { return len(g.notes) == 0 })
}

// opening is the part of a note that names its subject.
func (n *Note) opening() string {
	s, _, _ := strings.Cut(strings.TrimLeft(cmp.Or(n.Title, n.Text), "\n"), "\n")
	return text.Clip(s, 80)
}

type keyword struct {
	term, shown string
	notes       []int
}

// keywords picks terms one by one, each time the one that most notes without a keyword use.
func keywords(notes []*Note, limit int) []keyword {
	found := map[string]*keyword{}
	for i, note := range notes {
		source := plain(note.opening())
		for _, t := range tokenize(source) {
			if t.kind != word {
				continue
			}
			t.terms(func(term string) {
				shown := source[t.start:t.end]
				if isHan(firstRune(term)) {
					shown = term
					if !strings.HasPrefix(t.key, term) || firstRune(term) < 0x3400 { // only a run's start is surely a word's
						return
					}
				}
				k := cmp.Or(found[term], &keyword{term: term, shown: shown})
				found[term] = k
				if len(k.notes) == 0 || k.notes[len(k.notes)-1] != i {
					k.notes, k.shown = append(k.notes, i), max(k.shown, shown)
				}
			})
		}
	}
	var chosen []keyword
	terms := slices.DeleteFunc(slices.Sorted(maps.Keys(found)), func(term string) bool {
		return len(term) < 3 || len(found[term].notes) < minSplit || len(found[term].notes)*2 > len(notes)
	})
	for len(chosen) < limit && len(terms) > 0 {
		best := *found[slices.MaxFunc(terms, func(a, b string) int { return len(found[a].notes) - len(found[b].notes) })]
		if len(best.notes) < minSplit {
			break
		}
		taken := slices.Clone(best.notes)
		for _, term := range terms {
			found[term].notes = slices.DeleteFunc(found[term].notes, func(i int) bool { _, is := slices.BinarySearch(taken, i); return is })
		}
		chosen = append(chosen, best)
	}
	return chosen
}
