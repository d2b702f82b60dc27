package summary

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"ctxjournal/internal/dates"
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
func arrange(notes []*Note, limit int, exists func(string) bool) []group {
	var loose []*Note
	areas, topics, labels := map[string][]*Note{}, map[string][]*Note{}, map[string]string{}
	for _, note := range notes {
		switch {
		case note.Area != "" && exists(below(note.Area, "")):
			top := below(note.Area, "")
			areas[top] = append(areas[top], note)
		case note.Topic != "":
			label, known := labels[note.Topic]
			if !known {
				label = title(note.Topic)
				labels[note.Topic] = label
			}
			topics[label] = append(topics[label], note)
		default:
			loose = append(loose, note)
		}
	}
	var groups []group
	for area, members := range areas {
		groups = append(groups, group{label: area, folder: true, notes: members})
	}
	for topic, members := range topics {
		if topic == "" || len(members) > maxPhrases && len(members)*2 > len(notes) { // a heading over nearly all tells none apart
			loose = append(loose, members...)
		} else {
			groups = append(groups, group{label: topic, notes: members})
		}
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
		return refine(groups, limit, exists)
	}
	slices.SortFunc(loose, compareNotes)
	rest := byWord(loose, min(limit-keep, max(1, limit*len(loose)/len(notes))))
	return append(refine(groups, limit-len(rest), exists), rest...)
}

// below returns area up to one level below the folder parent.
func below(area, parent string) string {
	if slash := strings.IndexByte(area[len(parent):], '/'); slash >= 0 {
		return area[:len(parent)+slash+1]
	}
	return area
}

// refine gives the largest subfolders lines of their own while there is room, and names each folder as closely as it can.
func refine(groups []group, limit int, exists func(string) bool) []group {
	parts := make([]group, len(groups))
	for i := range groups {
		parts[i] = groups[i].narrow(exists)
	}
	for len(groups) < limit && len(groups) > 0 {
		part := slices.MinFunc(parts, bySize)
		if len(part.notes) < minSplit {
			break
		}
		i := slices.IndexFunc(parts, func(g group) bool { return g.label == part.label })
		groups[i].notes = slices.DeleteFunc(groups[i].notes, func(n *Note) bool { return n.isIn(part.label) })
		parts[i] = groups[i].narrow(exists)
		parts = append(parts, part.narrow(exists))
		groups = append(groups, part)
	}
	folders := slices.DeleteFunc(slices.Clone(groups), func(g group) bool { return !g.folder })
	slices.SortStableFunc(folders, func(a, b group) int { return cmp.Compare(a.label, b.label) })
	return append(folders, slices.DeleteFunc(groups, func(g group) bool { return g.folder })...)
}

func (n *Note) isIn(area string) bool {
	return n.Area == area || strings.HasSuffix(area, "/") && strings.HasPrefix(n.Area, area)
}

// narrow moves a folder's label down to where its notes part ways. It returns the largest part
// that could have a line of its own, and still leave enough for this one.
func (g *group) narrow(exists func(string) bool) group {
	part := *g
	for g.folder && strings.HasSuffix(part.label, "/") {
		part = part.largestChild(exists)
		switch rest := len(g.notes) - len(part.notes); {
		case rest == 0:
			g.label = part.label
		case rest >= max(minSplit, len(g.notes)/4):
			return part
		}
	}
	return group{}
}

func (g group) largestChild(exists func(string) bool) group {
	counts, largest := map[string]int{}, ""
	for _, note := range g.notes {
		if child := below(note.Area, g.label); child != g.label {
			counts[child]++
		}
	}
	children := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
	if i := slices.IndexFunc(children, exists); i >= 0 {
		largest = children[i]
	}
	child := group{label: largest, folder: true, notes: make([]*Note, 0, counts[largest])}
	for _, note := range g.notes {
		if note.isIn(largest) {
			child.notes = append(child.notes, note)
		}
	}
	return child
}

var aside = text.Pattern(`[(（].*?(?:[)）]|$)| [—–] .*`)

// title is a heading as a short label, without its decoration and asides.
func title(heading string) string {
	s := strings.NewReplacer("[", "", "]", "").Replace(plain(heading))
	if _, rest, dated := dates.Cut(s); dated {
		s = rest
	}
	isDecoration := func(c rune) bool { return !isWordRune(c) && !isHan(c) && markKind(c, "") != negator }
	s = strings.TrimLeftFunc(s, isDecoration)
	if main := strings.TrimRightFunc(aside().ReplaceAllString(s, ""), isDecoration); len(main) > len("P1") {
		s = main
	}
	return text.Clip(text.Clean(s), 48)
}

// isIncidental reports whether a commit that touches this path, among others, is most likely about the others.
func isIncidental(name string) bool {
	for part := range strings.SplitSeq(name, "/") {
		switch part {
		case "test", "tests", "spec", "__tests__", "testdata", "CHANGELOG.md", "package-lock.json", "go.sum":
			return true
		}
	}
	return strings.HasPrefix(name, ".") || strings.HasSuffix(name, ".lock")
}

// AreaOf returns the file or folder (with a final slash) that most of a commit's paths lie in.
func AreaOf(paths []string) string {
	if main := slices.DeleteFunc(slices.Clone(paths), isIncidental); len(main) > 0 {
		paths = main
	}
	if len(paths) == 1 {
		return paths[0]
	}
	g := group{}
	for _, name := range paths {
		g.notes = append(g.notes, &Note{Area: name})
	}
	for g.label == "" || strings.HasSuffix(g.label, "/") {
		child := g.largestChild(func(string) bool { return true })
		if child.label == "" || g.label != "" && len(child.notes)*2 <= len(paths) {
			break
		}
		g = child
	}
	return g.label
}
