package summary

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"ctxjournal/internal/packages"
)

// minSplit is the fewest notes that get a line apart from their parent folder.
const minSplit = 3

// area is a file, or a folder with a final slash, and the notes about it.
type area struct {
	path  string
	notes []*Note
}

func bySize(a, b area) int {
	return cmp.Or(len(b.notes)-len(a.notes), cmp.Compare(a.path, b.path))
}

// byArea sorts notes into at most limit areas, and returns the notes of those that are too small for a line.
func byArea(notes []*Note, limit int, exists func(string) bool) (areas []area, rest []*Note) {
	members := map[string][]*Note{}
	for _, n := range notes {
		top := childOnPath(n.Area, "")
		members[top] = append(members[top], n)
	}
	for top, notes := range members {
		areas = append(areas, area{top, notes})
	}
	slices.SortFunc(areas, bySize)
	// A line goes to what holds a fair share of the notes, so that large areas can have several.
	keep := min(len(areas), limit)
	for keep > 1 && len(areas[keep-1].notes)*limit*4 < len(notes) {
		keep--
	}
	for _, small := range areas[keep:] {
		rest = append(rest, small.notes...)
	}
	return refine(areas[:keep], limit, exists), rest
}

// childOnPath cuts a path one level below the folder parent: "a/b/c.go" below "a/" gives "a/b/".
func childOnPath(name, parent string) string {
	if slash := strings.IndexByte(name[len(parent):], '/'); slash >= 0 {
		return name[:len(parent)+slash+1]
	}
	return name
}

// refine gives the largest subfolders lines of their own while there is room, and names each folder as closely as it can.
func refine(areas []area, limit int, exists func(string) bool) []area {
	parts := make([]area, len(areas))
	for i := range areas {
		parts[i] = areas[i].narrow(exists)
	}
	for len(areas) < limit && len(areas) > 0 {
		part := slices.MinFunc(parts, bySize)
		if len(part.notes) < minSplit {
			break
		}
		i := slices.IndexFunc(parts, func(a area) bool { return a.path == part.path })
		areas[i].notes = slices.DeleteFunc(areas[i].notes, func(n *Note) bool { return n.isIn(part.path) })
		parts[i] = areas[i].narrow(exists)
		parts = append(parts, part.narrow(exists))
		areas = append(areas, part)
	}
	slices.SortStableFunc(areas, func(a, b area) int { return cmp.Compare(a.path, b.path) })
	return areas
}

func (n *Note) isIn(name string) bool {
	return n.Area == name || strings.HasSuffix(name, "/") && strings.HasPrefix(n.Area, name)
}

// narrow moves a folder's path down to where its notes part ways. It returns the largest part
// that could have a line of its own, and still leave enough for this one.
func (a *area) narrow(exists func(string) bool) area {
	part := *a
	for strings.HasSuffix(part.path, "/") {
		part = part.largestChild(exists)
		switch rest := len(a.notes) - len(part.notes); {
		case rest == 0:
			a.path = part.path
		case rest >= max(minSplit, len(a.notes)/4):
			return part
		}
	}
	return area{}
}

func (a area) largestChild(exists func(string) bool) area {
	counts, largest := map[string]int{}, ""
	for _, n := range a.notes {
		if child := childOnPath(n.Area, a.path); child != a.path {
			counts[child]++
		}
	}
	children := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
	if i := slices.IndexFunc(children, exists); i >= 0 {
		largest = children[i]
	}
	child := area{largest, make([]*Note, 0, counts[largest])}
	for _, n := range a.notes {
		if n.isIn(largest) {
			child.notes = append(child.notes, n)
		}
	}
	return child
}

// isIncidental reports whether a commit that touches this path, among others, is most likely about the others.
func isIncidental(name string) bool {
	for part := range strings.SplitSeq(name, "/") {
		switch part {
		case "test", "tests", "spec", "__tests__", "testdata", "CHANGELOG.md":
			return true
		}
	}
	return strings.HasPrefix(name, ".") || packages.IsIncidental(name)
}

// AreaOf returns the file or folder (with a final slash) that most of a commit's paths lie in.
func AreaOf(paths []string) string {
	if main := slices.DeleteFunc(slices.Clone(paths), isIncidental); len(main) > 0 {
		paths = main
	}
	if len(paths) == 1 {
		return paths[0]
	}
	a := area{}
	for _, name := range paths {
		a.notes = append(a.notes, &Note{Area: name})
	}
	for a.path == "" || strings.HasSuffix(a.path, "/") {
		child := a.largestChild(func(string) bool { return true })
		if child.path == "" || a.path != "" && len(child.notes)*2 <= len(paths) {
			break
		}
		a = child
	}
	return a.path
}
