package merge

import (
	"cmp"
	"slices"
	"strings"

	"ctxjournal/internal/text"
	"ctxjournal/journal/eventlog"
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
		split:       split, base: base, eol: text.LineEnd(cmp.Or(v.ours, v.theirs)),
	}
}

// newLogChanges finds the events that the two sides added or removed.
func newLogChanges(v versions) *partChanges {
	return newPartChanges(v, keyedLines, isEvent)
}

func keyedLines(content string) keyedList[string] {
	return keyList(slices.Collect(strings.Lines(content)), lineText)
}

func (c *partChanges) without() versions {
	rest := func(parts keyedList[string]) string {
		return strings.Join(parts.elementsOf(parts.keysThat(func(key listKey) bool { return !c.changed[key.name] })), "")
	}
	return versions{rest(c.base), rest(c.ours), rest(c.theirs)}
}

func (c *partChanges) apply(content string) string {
	list := c.split(content)
	c.addTo(&list, func(string) bool { return false })
	parts := list.elementsOf(slices.DeleteFunc(list.keys, c.isUnwanted))
	for i := range len(parts) - 1 {
		parts[i] = text.WithLastLineEnded(parts[i], c.eol)
	}
	return strings.Join(parts, "")
}

func (*partChanges) pruned() bool { return false }

func isEvent(line string) bool { return eventlog.ParseEvent(line) != nil }
