// Package agents knows which files each coding agent loads, in what order, and at what cost.
//
// Each agent is one value in table.go, and a new one needs no other code unless it has settings that change what it loads (settings.go).
// Model.Load applies those rules to a repository, Model.Check reports what does not load, and Wire gives each agent the memory.
package agents

import (
	"slices"

	"ctxjournal/internal/markdown"
)

// Agent is one coding agent and its loading rules. All of them are in table.go.
type Agent struct {
	Name  string // as --agent takes it
	Title string

	signs       []string // paths that show a repository to be set up for it
	layers      []layer  // in load order
	alsoChecked []string // globs of files that people write for it, though no layer loads them
	imports     importRules
	configure   func(*loader) // applies the agent's own settings files
	wiring      wiring

	chainBytes       int  // the most that it reads of the project's files together; 0 is no limit
	stripsComments   bool // block HTML comments never reach the model
	sortsRulesByName bool // rules load sorted by name, and the last of one name wins
}

// layer is a set of folders, and the files that the agent looks for in each.
type layer struct {
	in      folderSet
	sources []source
}

// folderSet is the folders that a layer covers. Those that can be in the repository come last.
type folderSet int

const (
	managedFolder folderSet = iota // an administrator's policy
	homeFolder                     // the user's home
	claudeFolder                   // ~/.claude, unless moved
	codexFolder                    // ~/.codex, unless moved
	claudeNotes                    // Claude's private notes on this project
	geminiNotes                    // Gemini's
	ancestors                      // the top of the file system down to the start folder
	topToStart                     // the project's top down to the start folder
	topFolder                      // the project's top
	startFolder                    // the start folder
	belowStart                     // every folder under the start folder, on demand
)

func (r folderSet) isInRepository() bool { return r >= ancestors }

// source is a file name, or a folder with "/*SUFFIX", "/**/*SUFFIX" or "/*/SKILL.md" after it.
type source struct {
	glob      string
	via       Via                      // "" takes it from the folder
	timingOf  func(FrontMatter) timing // for a file with front matter; nil loads the whole file at once
	limit     limit
	noImports bool

	hiddenBy        []string // names in the same folder that load in its place
	hiddenFromAbove bool     // one of those in any folder from the start folder up hides it too
	fromRepo        bool     // the repository's settings chose the name, so it opens nothing outside
}

// limit is how much of one file an agent reads; 0 is no limit.
type limit struct{ lines, bytes, characters int }

// timing is when a file with front matter loads; a `when` of "" is never.
type timing struct {
	when When
	note string
}

// importRules is how an agent expands @paths.
type importRules struct {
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
	create        []string // the file to make when it loads none: the first whose folder exists, else the last
	header        string   // the front matter of that file
	ownFile       bool     // one of its surfaces reads no file but that one
	prefix        string   // before an imported path
	needsReadList bool     // it opens no file unasked, and takes a list in its settings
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
