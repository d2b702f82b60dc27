package check

import (
	"fmt"
	"slices"
	"strings"

	"ctxjournal/internal/text"
)

// PassedOver is some context files that were not checked, or only in part, for one reason.
type PassedOver struct {
	Reason string
	Files  []string
}

// The reasons to pass over a context file.
const (
	anotherProjects = "not checked, as vendored code or test data"
	putAway         = "not checked, as a record of the past"
	leadsOutside    = "not checked, as a symlink that leaves the repository"
	inTemplate      = "checked only for moves within its template"
	shipped         = "checked only for links and its own folder, as a file that is shipped to other projects"
	recountsWork    = "not checked in its account of past work, which names paths that are gone"
	seemsCopied     = "checked only for what git shows to have moved or gone, since most of its paths were never in this repository"
)

// Describe is one line that names the files, or the first so many of them.
func (p PassedOver) Describe(most int) string {
	names := strings.Join(p.Files[:min(len(p.Files), most)], ", ")
	if len(p.Files) > most {
		names += fmt.Sprintf(" and %d more, which --format json lists", len(p.Files)-most)
	}
	return text.Clean(p.Reason + ": " + names)
}

// passOver notes that a context file is not checked in full.
func (c *checker) passOver(name, reason string) {
	i := slices.IndexFunc(c.passedOver, func(p PassedOver) bool { return p.Reason == reason })
	if i < 0 {
		i = len(c.passedOver)
		c.passedOver = append(c.passedOver, PassedOver{Reason: reason})
	}
	if p := &c.passedOver[i]; len(p.Files) == 0 || p.Files[len(p.Files)-1] != name {
		p.Files = append(p.Files, name)
	}
}

// reasonToSkip says why a file is none of this project's instructions, or gives "".
func (c *checker) reasonToSkip(name string) string {
	switch {
	case foreign(name):
		return anotherProjects
	case c.isRecord(name):
		return putAway
	}
	return ""
}

// reasonToLimit says why only some of a document's routes are checked, or gives "".
func (d *document) reasonToLimit() string {
	switch {
	case d.template != "":
		return inTemplate
	case d.isShipped():
		return shipped
	case d.copied:
		return seemsCopied
	}
	return ""
}
