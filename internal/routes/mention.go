package routes

import (
	"path"
	"strings"

	"ctxjournal/internal/markdown"
)

// form is how a mention is written, which says how surely it is meant as a path.
type form int

const (
	asLink    form = iota
	asImport       // @path
	asCode         // a code span that holds nothing else
	asWord         // in prose or a table cell
	asCommand      // an argument in a shell command
	asLeaf         // in a tree diagram
	asSample       // in code of another language, or a part of a longer word
	asPrefix       // the folders before a placeholder
	asScope        // a rule file's glob
)

// mention is some text that may name a path.
type mention struct {
	markdown.Span // the path's own bytes
	form          form
	path          string // as a path: decoded, and for a leaf without its parents

	anchor   markdown.Span // of a link, without the #
	label    markdown.Span // of a link
	pattern  bool          // it is a glob
	quoted   bool          // a space would not end it
	enters   bool          // it is where a cd goes
	indented bool          // it is a branch of a diagram, even if no line stands above it

	above *mention   // a leaf's parent
	near  *scope     // the folders that the text before it names
	inner []*mention // other ways to read the same bytes; for a link, what its label names
	in    *passage

	below []*mention // a diagram's top line has the leaves directly under it

	route *route // once it is resolved
}

// scope is a list of the mentions of folders, the nearest first.
type scope struct {
	folder *mention
	outer  *scope
}

// passage is a paragraph, a table row or a block of code, with what the text around it says of it.
type passage struct {
	markdown.Span
	lead     markdown.Span // the words that introduce its list, table or code
	heading  markdown.Span
	header   markdown.Span // of a row's table
	code     bool
	language string // of code
	dated    bool   // part of an entry with a date
	story    bool   // part of a skill's account of work that was done
}

// command is a call of a script or target that a manifest defines.
type command struct {
	markdown.Span        // the name
	runner        string // npm, make, just…
	sure          bool   // the name cannot be one of the runner's own commands
	anywhere      bool   // an option picks the folder
	near          *scope
	in            *passage
}

func (m *mention) isFolder() bool { return strings.HasSuffix(m.path, "/") }

// isRelative reports whether the path says where it starts.
func (m *mention) isRelative() bool {
	return strings.HasPrefix(m.path, "./") || strings.HasPrefix(m.path, "../")
}

// isAddress reports whether a program follows the mention, so that it must be exact.
func (m *mention) isAddress() bool { return m.form == asLink || m.form == asImport }

// hasExtension reports whether a name ends as a file's does. A version number does not.
func hasExtension(name string) bool {
	extension := path.Ext(name)
	if len(extension) > 4 && extension != strings.ToLower(extension) {
		return false // a symbol, as in package.Type
	}
	return len(extension) > 1 && len(extension) <= 12 && strings.ContainsFunc(extension, isLetter) &&
		!strings.ContainsFunc(extension[1:], func(c rune) bool { return !isLetter(c) && !isDigit(c) && c != '-' && c != '_' })
}

func isLetter(c rune) bool { return c|0x20 >= 'a' && c|0x20 <= 'z' }
func isDigit(c rune) bool  { return c >= '0' && c <= '9' }

func isMarkdown(name string) bool {
	switch strings.ToLower(path.Ext(name)) {
	case ".md", ".mdc", ".mdx", ".markdown":
		return true
	}
	return false
}
