package agents

import (
	"slices"

	"ctxjournal/internal/markdown"
)

// Agent is one coding agent and its loading rules. All of them are in table.go.
type Agent struct {
	Name  string // as --agent takes it
	Title string

	signs     []string // paths that show a repository to be set up for it
	layers    []layer  // in load order
	imports   importing
	configure func(*loader) // applies the agent's own settings files
	wiring    wiring

	chainBytes     int  // the most that it reads of the project's files together; 0 is no limit
	stripsComments bool // block HTML comments never reach the model
	namesRules     bool // rules load sorted by name, and the last of one name wins
}

// layer is a set of folders, and the files that the agent looks for in each.
type layer struct {
	in      reach
	sources []source
}

// reach says which folders a layer covers.
type reach int

const (
	managedFolder reach = iota // an administrator's policy
	homeFolder                 // the user's home
	claudeFolder               // ~/.claude, unless moved
	codexFolder                // ~/.codex, unless moved
	claudeNotes                // Claude's private notes on this project
	geminiNotes                // Gemini's
	ancestors                  // the top of the file system down to the start folder
	chain                      // the project's top down to the start folder
	top                        // the project's top
	here                       // the start folder
	below                      // every folder under the start folder, on demand
)

// source is a file name, or a folder with "/*SUFFIX", "/**/*SUFFIX" or "/*/SKILL.md" after it.
type source struct {
	glob      string
	via       Via                       // "" takes it from the folder
	timing    func(FrontMatter) verdict // for a file with front matter; nil loads the whole file at once
	limit     limit
	noImports bool

	hiddenBy  []string // names in the same folder that load in its place
	hiddenFar bool     // one of those in any folder from the start folder up hides it too
	fromRepo  bool     // the repository's settings chose the name, so it opens nothing outside
}

// limit is how much of one file an agent reads; 0 is no limit.
type limit struct{ lines, bytes, characters int }

// verdict is when a file with front matter loads; a `when` of "" is never.
type verdict struct {
	when When
	note string
}

// importing is how an agent expands @paths.
type importing struct {
	syntax markdown.ImportSyntax
	depth  int  // in hops; 0 is no limit
	inside bool // only files in the project

	// attaches takes a rule's paths from the folder that it speaks for, and follows none in the files that they name.
	attaches bool

	// inPlace puts the text where the @path stands, as often as it is named, and an error where it names no file.
	// Paths then start at a symlink's own folder, not its target's.
	inPlace bool
}

// wiring is how an agent is best given the memory.
type wiring struct {
	create  []string // the file to make when it loads none: the first whose folder exists, else the last
	header  string   // the front matter of that file
	ownFile bool     // one of its surfaces reads no file but that one
	prefix  string   // before an imported path
	listed  bool     // it opens no file unasked, and takes a list in its settings
}

// Names lists what Find accepts.
func Names() []string {
	var names []string
	for _, agent := range All() {
		names = append(names, agent.Name)
	}
	return names
}

// Find returns the agent of that name, or nil.
func Find(name string) *Agent {
	if i := slices.Index(Names(), name); i >= 0 {
		return All()[i]
	}
	return nil
}
