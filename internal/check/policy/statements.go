package policy

import (
	"slices"
	"strings"

	"ctxjournal/internal/check/mention"
	"ctxjournal/internal/text"
)

// trait is something that one sentence says of a path, and that then holds wherever its document names that path.
type trait int

const (
	getsMade trait = iota
	getsInstalled
	isTemporary
	isUsers
)

// statement is a trait of one path.
type statement struct {
	trait trait
	path  string
}

// isSaidAnywhere reports whether any part of the document gives a path a trait.
func (c *Candidate) isSaidAnywhere(t trait, name string) bool {
	key := statement{t, strings.TrimSuffix(name, "/")}
	said, known := c.policy.said[key]
	if !known {
		said = key.isIn(c.Doc.File)
		c.policy.said[key] = said
	}
	return said
}

func (s statement) isIn(file *mention.File) bool {
	says := func(words func(wording) bool) bool {
		return slices.ContainsFunc(file.Mentions, func(m *mention.Mention) bool {
			return strings.TrimSuffix(m.Path, "/") == s.path && words(wordsAt(file, m))
		})
	}
	switch s.trait {
	case getsInstalled:
		return says(wording.testForIt) || isWrittenByCommand(file.Content, s.path)
	case isTemporary:
		return says(wording.sayTemporary)
	case isUsers:
		return says(wording.sayUsersHaveIt)
	default:
		return says(wording.sayMade)
	}
}

// writingCommand is a line of shell that ends in the file that it writes, by a redirection or a copy.
var writingCommand = text.Pattern(`(?:\S +>|\bcp +(?:-\w+ +)*[^-\s]\S*) +(?:\./)?(\S+)(?: +<<.*)?\s*$`)

// isWrittenByCommand reports whether some command in a document writes a file. The scanner makes no mention of such a file.
func isWrittenByCommand(content, file string) bool {
	for line := range strings.Lines(content) {
		if !strings.Contains(line, file) {
			continue
		}
		if match := writingCommand().FindStringSubmatch(line); match != nil && match[1] == file {
			return true
		}
	}
	return false
}
