package summary

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"ctxjournal/internal/text"
)

// minSplit is the fewest notes that get a line apart from their parent folder, or a line for a word that they share.
const minSplit = 3

// group is the notes of one line.
type group struct {
	label  string
	folder bool // label is a path
	notes  []*Note
}

func bySize(a, b group) int {
	return cmp.Or(len(b.notes)-len(a.notes), cmp.Compare(a.label, b.label))
}

// arrange sorts notes into at most limit groups: by area of the code, else by heading, else by a word that they share.
func arrange(notes []*Note, limit int) []group {
	var loose []*Note
	areas, topics := map[string][]*Note{}, map[string][]*Note{}
	for _, note := range notes {
		switch {
		case note.Area != "":
			top := below(note.Area, "")
			areas[top] = append(areas[top], note)
		case note.Topic != "":
			topics[note.Topic] = append(topics[note.Topic], note)
		default:
			loose = append(loose, note)
		}
	}
	var groups []group
	for area, members := range areas {
		groups = append(groups, group{label: area, folder: true, notes: members})
	}
	for topic, members := range topics {
		groups = append(groups, group{label: title(topic), notes: members})
	}
	slices.SortFunc(groups, func(a, b group) int { return cmp.Or(bySize(a, b), compareNotes(a.notes[0], b.notes[0])) })

	// A line goes to what holds a fair share of the notes, so that large areas can have several.
	keep := min(len(groups), limit)
	if len(loose) > 0 || len(groups) > limit {
		keep = min(keep, limit-max(1, (limit-1)*len(loose)/len(notes)))
	}
	for keep > 1 && len(groups[keep-1].notes)*limit*4 < len(notes) {
		keep--
	}
	for _, small := range groups[keep:] {
		loose = append(loose, small.notes...)
	}
	groups = groups[:keep]
	if len(loose) == 0 {
		return refine(groups, limit)
	}
	slices.SortFunc(loose, compareNotes)
	rest := byWord(loose, min(limit-keep, max(1, limit*len(loose)/len(notes))))
	return append(refine(groups, limit-len(rest)), rest...)
}

// below returns area up to one level below the folder parent.
func below(area, parent string) string {
	if slash := strings.IndexByte(area[len(parent):], '/'); slash >= 0 {
		return area[:len(parent)+slash+1]
	}
	return area
}

// refine gives the largest subfolders lines of their own while there is room, and names each folder as closely as it can.
func refine(groups []group, limit int) []group {
	children := make([]group, len(groups))
	for i := range groups {
		children[i] = groups[i].narrow()
	}
	for len(groups) < limit && len(groups) > 0 {
		child := slices.MinFunc(children, bySize)
		if len(child.notes) < minSplit {
			break
		}
		i := slices.IndexFunc(children, func(g group) bool { return g.label == child.label })
		groups[i].notes = slices.DeleteFunc(groups[i].notes, func(n *Note) bool { return below(n.Area, groups[i].label) == child.label })
		children[i] = groups[i].narrow()
		children = append(children, child.narrow())
		groups = append(groups, child)
	}
	slices.SortStableFunc(groups, func(a, b group) int {
		if a.folder && b.folder {
			return cmp.Compare(a.label, b.label)
		}
		return cmp.Compare(b.rank(), a.rank())
	})
	return groups
}

func (g group) rank() int {
	if g.folder {
		return 1
	}
	return 0
}

// narrow moves a folder's label down to where its notes part ways, and returns the largest subfolder there.
func (g *group) narrow() group {
	for g.folder && strings.HasSuffix(g.label, "/") {
		counts, largest := map[string]int{}, ""
		for _, note := range g.notes {
			if child := below(note.Area, g.label); child != g.label {
				counts[child]++
			}
		}
		for child, n := range counts {
			if n > counts[largest] || n == counts[largest] && child < largest {
				largest = child
			}
		}
		if counts[largest] < len(g.notes) {
			members := slices.DeleteFunc(slices.Clone(g.notes), func(n *Note) bool { return below(n.Area, g.label) != largest })
			return group{label: largest, folder: true, notes: members}
		}
		g.label = largest
	}
	return group{}
}

// byWord groups notes by the words that most of them open with. The last group takes the rest, and has no label.
func byWord(notes []*Note, limit int) []group {
	var groups []group
	if limit > 1 {
		openings := make([]string, len(notes))
		for i, note := range notes {
			openings[i] = strings.ToLower(opening(note.Text))
		}
		notes = slices.Clone(notes)
		for _, key := range keywords(notes[:min(len(notes), sampleSize/2)], limit-1) {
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
func opening(s string) string {
	s, _, _ = strings.Cut(s, "\n")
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
		source := plain(opening(note.Text))
		for _, t := range tokenize(source) {
			if t.kind != word {
				continue
			}
			t.terms(func(term string) {
				shown := source[t.start:t.end]
				if isHan(firstRune(term)) {
					if shown = term; !strings.HasPrefix(t.key, term) || firstRune(term) < 0x3400 { // only a run's start is surely a word's
						return
					}
				}
				k := cmp.Or(found[term], &keyword{term: term, shown: shown})
				if found[term] = k; len(k.notes) == 0 || k.notes[len(k.notes)-1] != i {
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

// title is a heading as a short label.
func title(heading string) string {
	s, _, _ := strings.Cut(plain(heading), " — ")
	s = strings.TrimLeftFunc(strings.NewReplacer("[", "", "]", "").Replace(s), func(c rune) bool { return !isWordRune(c) && !isHan(c) && markKind(c, "") != negator })
	return text.Clip(strings.TrimRight(text.Clean(s), ":： "), 40)
}

// AreaOf returns the file or folder (with a final slash) that most of some paths lie in, or "".
func AreaOf(paths []string) string {
	if len(paths) == 1 {
		return paths[0]
	}
	for area := ""; ; {
		best, most := "", 0
		for _, candidate := range paths {
			if !strings.HasPrefix(candidate, area) || candidate == area {
				continue
			}
			child, n := below(candidate, area), 0
			for _, p := range paths {
				if strings.HasPrefix(p, area) && below(p, area) == child {
					n++
				}
			}
			if n > most || n == most && path.Ext(best) != "" && strings.HasSuffix(child, "/") {
				best, most = child, n
			}
		}
		if most == 0 || area != "" && most*2 <= len(paths) {
			return area
		}
		if area = best; !strings.HasSuffix(area, "/") {
			return area
		}
	}
}
