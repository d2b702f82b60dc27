package check

import (
	"slices"

	"ctxjournal/internal/check/mention"
	"ctxjournal/internal/markdown"
)

// loss is the edit that took a heading, a script or a target out of a file.
type loss struct {
	commit        string
	step          int
	before, after string
}

// current reads a file that routes lead to, once.
func (c *checker) current(file string) (string, bool) {
	content, known := c.contents[file]
	if _, present := c.now.file(file); present && !known {
		var err error
		if content, err = c.now.read(file); err == nil {
			c.contents[file], known = content, true
		}
	}
	return content, known
}

// findLoss goes back through a file's versions to the last that holds something, while the span stood in its document.
func (c *checker) findLoss(d *document, span markdown.Span, file string, holds func(content string) bool) (loss, bool) {
	after, _ := c.current(file)
	entry, _ := c.now.file(file)
	if c.now.disk != "" && entry.ID != "" {
		if indexed, _ := c.trail.Text(entry.ID); indexed != after && holds(indexed) {
			return loss{before: indexed, after: after}, c.stood(d, span, 0)
		}
	}
	for _, edit := range c.trail.Events(file) {
		if edit.Status == 'A' || edit.Step >= d.lineage.Born || mention.IsMarkdown(file) && !c.stood(d, span, edit.Step) { // which spares parsing the rest
			break
		}
		before, _ := c.trail.Text(edit.Old)
		if holds(before) {
			return loss{c.trail.Commit(edit.Step), edit.Step, before, after}, c.stood(d, span, edit.Step)
		}
		after = before
	}
	return loss{}, false
}

// isNewLoss is isNews for something that one of several files should hold.
func (c *checker) isNewLoss(d *document, span markdown.Span, files []string, holds func(content string) bool) bool {
	return c.base == "" || !c.stoodAtBase(d, span) || slices.ContainsFunc(files, func(name string) bool {
		entry, found := c.atBase().file(name)
		if !found {
			return false
		}
		content, _ := c.trail.Text(entry.ID)
		return holds(content)
	})
}
