package summary

import (
	"slices"
	"strings"
	"unicode/utf8"

	"ctxjournal/internal/markdown"
	"ctxjournal/internal/text"
)

const (
	folderLineBytes = 300  // what a folder's line needs to say something
	headingBytes    = 50   // about what it takes to name a heading in a line of others
	linkShare       = 7    // links take at most one byte in this many
	longLabel       = 80   // characters
	longLineBytes   = 1200 // a line that would be longer is hard to read
	minPeriod       = 10   // the fewest notes that get a line for their days
	largeShare      = 4    // a heading over one note in this many is large
)

// The labels of the line for the notes that have no line of their own.
const (
	onlyLabel = "All topics"
	restLabel = "Other topics"
)

// group is the notes of one line, in the order that they are offered for quoting.
type group struct {
	label   string // as Markdown
	notes   []*Note
	isMixed bool // it has the notes of several areas and headings
}

// arrange sorts notes into at most maxLines groups: by area of the code, else by heading. A last group takes the rest.
func arrange(notes []*Note, maxLines, maxBytes int, exists func(string) bool) []group {
	groups, rest := labelGroups(notes, maxLines, maxBytes, exists)
	if len(rest) > 0 && len(groups) == maxLines {
		groups, rest = labelGroups(notes, maxLines-1, maxBytes, exists)
	}
	slices.SortFunc(rest, newestFirst)
	periods, rest := byPeriod(rest, min(maxLines-len(groups), maxBytes*len(rest)/len(notes)/longLineBytes))
	groups = append(groups, periods...)
	switch {
	case len(rest) == 0:
		return groups
	case len(groups) == 0:
		return []group{{label: onlyLabel, notes: rest, isMixed: true}}
	}
	return append(groups, group{label: restLabel, notes: rest, isMixed: true})
}

// byPeriod divides notes that are too many for one line, and are sorted newest first, into runs of whole days.
// With the rest, which has the undated notes, they take at most limit lines.
func byPeriod(notes []*Note, limit int) (groups []group, rest []*Note) {
	size := max(minPeriod, len(notes)/max(limit, 1)+1)
	for len(notes) > 0 {
		end := min(size, len(notes))
		for end < len(notes) && notes[end].Day == notes[end-1].Day {
			end++
		}
		if len(notes)-end < minPeriod && notes[len(notes)-1].Day != "" {
			end = len(notes)
		}
		first, last := notes[end-1].Day, notes[0].Day
		if first == "" || end == len(notes) && len(groups) == 0 {
			break
		}
		label := "Topics from " + strings.Join(slices.Compact([]string{first, last}), " to ")
		groups, notes = append(groups, group{label: label, notes: notes[:end], isMixed: true}), notes[end:]
	}
	return groups, notes
}

// labelGroups makes the groups that have a label of their own. Folders and headings share the room by how many notes each kind has.
func labelGroups(notes []*Note, maxLines, maxBytes int, exists func(string) bool) (groups []group, rest []*Note) {
	var inAreas, headings []*Note
	for _, n := range notes {
		switch {
		case n.Area != "" && exists(childOnPath(n.Area, "")):
			inAreas = append(inAreas, n)
		case n.Kind == Heading:
			headings = append(headings, n)
		default:
			rest = append(rest, n)
		}
	}
	areaBytes := maxBytes * len(inAreas) / len(notes)
	areas, unlabelled := byArea(inAreas, min(maxLines, maxLines*len(inAreas)/len(notes)+1, areaBytes/folderLineBytes), exists)
	for _, a := range areas {
		groups = append(groups, group{label: pathLabel(a.path), notes: a.notes})
	}
	linked, unlinked := byHeading(headings, maxLines-len(groups), maxBytes-areaBytes)
	return append(groups, linked...), slices.Concat(rest, unlabelled, unlinked)
}

func pathLabel(name string) string {
	if strings.Contains(name, "`") {
		return markdown.Inline(text.Clean(name))
	}
	return "`" + text.Clean(name) + "`"
}

// headingLabel links a heading to its place. A long one ends at a mark of its author's, since its anchor spells all of it.
func headingLabel(n *Note) string {
	p := readPlain(n.Text)
	label := p.whole()
	if utf8.RuneCountInString(label) > longLabel && strings.Contains(n.Link, "#") {
		label = p.upTo(p.ends(Heading)[0])
	}
	return markdown.LinkTo(markdown.Label(label), n.Link)
}

// byHeading gives headings lines of their own, the largest first. A label with its link is long, so labels take at most
// half of the room. Only a large heading gets one at the cost of naming the others, or when links have had their share.
func byHeading(headings []*Note, maxLines, maxBytes int) (groups []group, rest []*Note) {
	size := func(n *Note) int { return countNotes(n.Parts) }
	total := 0
	for _, n := range headings {
		total += size(n)
	}
	labels, spent, links := map[*Note]string{}, 0, 0
	for _, n := range slices.SortedStableFunc(slices.Values(headings), func(a, b *Note) int { return size(b) - size(a) }) {
		naming := (len(headings) - len(labels) - 1) * headingBytes // the room kept to name the headings that get no line
		if size(n)*largeShare >= total {
			naming = 0
		} else if links+len(n.Link) > maxBytes/linkShare {
			continue
		}
		if len(labels) == maxLines || size(n) == 0 || spent+naming > maxBytes/2 {
			break
		}
		label := headingLabel(n)
		if cost := len(label) + len("- , 00 notes\r\n"); spent+cost+naming <= maxBytes/2 {
			labels[n], spent, links = label, spent+cost, links+len(n.Link)
		}
	}
	for _, n := range headings {
		if labels[n] == "" {
			rest = append(rest, n)
		} else {
			groups = append(groups, group{label: labels[n], notes: n.Parts})
		}
	}
	return groups, rest
}
