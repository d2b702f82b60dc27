package journal

import (
	"cmp"
	"slices"
	"strings"
)

// partChanges is the entryChanges of a file that is one list of parts: the log's lines, or the archive's pieces.
type partChanges struct {
	listChanges[string]
	split func(content string) keyedList[string]
	base  keyedList[string]
	eol   string
}

func newPartChanges(v versions, split func(string) keyedList[string], isEntry func(name string) bool) *partChanges {
	base := split(v.base)
	return &partChanges{
		listChanges: newListChanges(base, split(v.ours), split(v.theirs), isEntry),
		split:       split, base: base, eol: lineEnd(cmp.Or(v.ours, v.theirs)),
	}
}

// newLogChanges finds the events that the two sides added or removed.
func newLogChanges(v versions) *partChanges { return newPartChanges(v, keyedLines, isEventLine) }

func keyedLines(content string) keyedList[string] {
	return keyList(slices.Collect(strings.Lines(content)), lineText)
}

func isEventLine(line string) bool {
	ev := event{line: line}
	ev.parse()
	return ev.id != ""
}

func (c *partChanges) without() versions {
	text := func(parts keyedList[string]) string {
		return strings.Join(parts.elementsOf(parts.keysThat(func(key listKey) bool { return !c.changed[key.name] })), "")
	}
	return versions{text(c.base), text(c.ours), text(c.theirs)}
}

func (c *partChanges) apply(content string) string {
	list := c.split(content)
	c.addTo(&list, func(string) bool { return false })
	parts := list.elementsOf(slices.DeleteFunc(list.keys, c.isUnwanted))
	for i := range len(parts) - 1 {
		parts[i] = withLastLineEnded(parts[i], c.eol)
	}
	return strings.Join(parts, "")
}

func (*partChanges) pruned() bool { return false }
