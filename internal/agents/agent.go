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
	prompts     []string // globs of its subagents, commands and the like, which load only when they are called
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
	startToTop                     // the same folders, from the start folder up
	topFolder                      // the project's top
	topAndStart                    // the project's top and the start folder
	inBetween                      // the folders between those two, from the start folder up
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

	keepsFrontMatter bool // the model gets the front matter too
	isCommonName     bool // many files of this name are not written for agents, so the name alone does not make a context file
	isOneLevel       bool // of skills: the agent is known to look in no deeper or similarly named folder
	fromRepo         bool // the repository's settings chose the name, so it opens nothing outside

	hiddenBy   []string                 // names in the same folder that load in its place
	hiddenFrom []folderSet              // further folders where one of those names hides it
	isCopyOf   func(earlier *File) bool // the files that make it needless if they have the same text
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

	// needsApproval leaves out what the project's files import from outside the start folder, until the user approves that.
	needsApproval bool

	// punctuationBreaks takes the punctuation after a path for part of its name, in some or all versions of the agent.
	punctuationBreaks bool

	placed placement
}

// placement is where an agent puts the text of an import.
// Where that is inside the importing file, paths start at a symlink's own folder, not its target's.
type placement int

const (
	afterTheFile placement = iota // as a file of its own, once in the context
	afterThePath                  // once in each file that loads by itself
	overThePath                   // as often as it is named, with an error where it names no file
)

// wiring is how an agent is best given the memory.
type wiring struct {
	create        []string // the file to make when it loads none: the first whose folder exists, else the last
	header        string   // the front matter of that file
	ownFile       bool     // one of its surfaces reads no file but that one
	prefix        string   // before an imported path
	needsReadList bool     // it opens no file unasked, and takes a list in its settings
	listsFiles    bool     // it has no imports, and takes a list of instructions in opencode.json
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
