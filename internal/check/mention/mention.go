// Package mention scans a context file for the paths and commands that it names, and writes a new path in the place of one.
package mention

import (
	"path"
	"slices"
	"strings"

	"ctxjournal/internal/agents"
	"ctxjournal/internal/markdown"
	"ctxjournal/internal/text"
)

// File is one version of a context file, with what it names.
type File struct {
	Content string
	Kind    agents.Kind

	Mentions []*Mention
	Globs    []*Mention // of its front matter
	Commands []Command
	Names    []*Mention // of functions, types and settings
	Skipped  []Skipped  // the blocks that were not scanned

	AlwaysApplies bool   // it is a rule that loads whatever its globs say
	Malformed     string // what is wrong with its front matter
	Crowded       bool   // it has more mentions than are checked
	Recounts      bool   // it is a skill written up from one piece of work, so its steps may be only what was done then

	ignored []markdown.Span // the lines that have an ignore comment
	remote  map[string]bool // see remoteLabels
}

// Skipped is a block that is not scanned: an ignore comment stands above it, or the journal wrote it of the past.
type Skipped struct {
	Lines  []markdown.Span
	IsPast bool
}

// Form is how a mention is written, which says how surely it is meant as a path.
type Form int

// The forms of mention.
const (
	AsLink    Form = iota // the target of a link
	AsImport              // @path
	AsCode                // a code span that holds nothing else
	AsWord                // in prose or a table cell
	asCommand             // an argument in a shell command
	AsLeaf                // in a tree diagram
	AsSample              // in code of another language, or a part of a longer word
	AsPrefix              // the folders before a placeholder
	AsScope               // a rule file's glob
)

// Mention is some text that may name a path.
type Mention struct {
	markdown.Span       // the path's own bytes
	file          *File // that it is in
	Form          Form
	Path          string // as a path: decoded, and for a leaf without its parents
	Root          Root   // the folder that a variable before it stands for

	Anchor   markdown.Span // of a link, without the #
	Label    markdown.Span // of a link
	Whole    markdown.Span // of a name: its code span, or its word
	Pattern  bool          // it is a glob
	quoted   bool          // a space would not end it
	Enters   bool          // it is where a cd goes
	Indented bool          // it is a branch of a diagram, even if no line stands above it

	Above   *Mention    // a leaf's parent
	Near    *FolderList // the folders that the text before it names
	Inner   []*Mention  // other ways to read the same bytes; for a link, what its label names
	Passage *Passage

	Below []*Mention // a diagram's top line has the leaves directly under it
}

// FolderList is a list of the mentions of folders, the nearest first.
type FolderList struct {
	Folder *Mention
	Outer  *FolderList
}

// Passage is a paragraph, a table row or a block of code, with what the text around it says of it.
type Passage struct {
	markdown.Span
	Lead      markdown.Span // the words that introduce its list, table or code
	Heading   markdown.Span
	Header    markdown.Span // of a row's table
	Code      bool
	language  string // of code
	Dated     bool   // part of an entry with a date
	Changelog bool   // part of a changelog section's entries
	Story     bool   // part of a skill's account of work that was done
}

// IsHeading reports whether the passage is a heading.
func (p *Passage) IsHeading() bool { return p.Span == p.Heading }

// IsRow reports whether the passage is a row of a table.
func (p *Passage) IsRow() bool { return p.Header.End > 0 }

// IsInLanguage reports whether the passage is code in some language, and not plain text or a diagram.
func (p *Passage) IsInLanguage() bool { return !isPlainText(p.language) }

// Command is a call of a script or target that a manifest defines.
type Command struct {
	markdown.Span        // the name
	Runner        string // npm, make, just…
	Sure          bool   // the name cannot be one of the runner's own commands
	Anywhere      bool   // an option picks the folder
	Near          *FolderList
	Passage       *Passage
}

// IsFolder reports whether the path is written with a final slash.
func (m *Mention) IsFolder() bool { return strings.HasSuffix(m.Path, "/") }

// IsRelative reports whether the path says where it starts.
func (m *Mention) IsRelative() bool { return text.HasPrefix(m.Path, "./", "../") }

// IsAddress reports whether a program follows the mention, so that it must be exact.
func (m *Mention) IsAddress() bool { return m.Form == AsLink || m.Form == AsImport }

// HasExtension reports whether a name ends as a file's does. A version number does not.
func HasExtension(name string) bool {
	extension := path.Ext(name)
	if len(extension) > 4 && extension != strings.ToLower(extension) {
		return false // a symbol, as in package.Type
	}
	return len(extension) <= 12 && strings.ContainsFunc(extension, text.IsLetter) && isAlphanumericOr(extension[1:], "-_")
}

// isAlphanumericOr reports whether s has only ASCII letters, digits and the given marks.
func isAlphanumericOr(s, marks string) bool {
	return !strings.ContainsFunc(s, func(c rune) bool { return !text.IsAlphanumeric(c) && !strings.ContainsRune(marks, c) })
}

// IsIgnored reports whether an ignore comment covers a span's line.
func (d *File) IsIgnored(span markdown.Span) bool {
	i, _ := slices.BinarySearchFunc(d.ignored, span.Start, func(line markdown.Span, at int) int { return line.End - at })
	return i < len(d.ignored) && d.ignored[i].Start <= span.Start
}

// SplitGlob cuts a glob after its last plain folder. Square brackets are plain: they are in folders' names more often than in globs.
func SplitGlob(glob string) (dir, rest string) {
	wild := strings.IndexAny(glob, "*{?")
	if wild < 0 {
		return glob, ""
	}
	slash := strings.LastIndexByte(glob[:wild], '/')
	if slash < 0 {
		return ".", glob
	}
	return glob[:slash], glob[slash+1:]
}

// WithLabel is a mention's bytes, from the start of its label if it is a link, and with the code around it if it is a name.
func (m *Mention) WithLabel() markdown.Span {
	if m.Whole.End > 0 {
		return m.Whole
	}
	if m.Label.End > 0 && m.Label.Start < m.Start {
		return markdown.Span{Start: m.Label.Start, End: m.End}
	}
	return m.Span
}
