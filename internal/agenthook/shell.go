package agenthook

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"ctxjournal/internal/files"
)

// maxShellWords bounds the words of a command that are tried as files.
const maxShellWords = 200

// ShellFiles lists the files that the event's commands read or edit, as paths from Dir or absolute.
func (e Event) ShellFiles(isFile func(name string) bool) (found []string) {
	tried := 0
	// A word is tried from Dir too: a subshell may have undone a cd, and Claude Code reports the folder in which the script ended.
	try := func(dir string, words []string) {
		for _, word := range words[:min(len(words), maxShellWords-tried)] {
			tried++
			names := slices.Compact([]string{files.From(dir, word), files.From(e.workdir, word)})
			if i := slices.IndexFunc(names, isFile); i >= 0 {
				found = append(found, names[i])
			}
		}
	}
	for _, script := range e.Commands {
		dir := e.workdir
		for _, command := range simpleCommands(script) {
			switch {
			case command[0] == "cd" && len(command) == 2:
				dir = files.From(dir, command[1])
			case len(command) > 2 && isGit(command[0]) && command[1] == "-C":
				try(files.From(dir, command[2]), fileArguments(command))
			default:
				try(dir, fileArguments(command))
			}
		}
		try(dir, filesInPatch(script))
	}
	return found
}

// fileArguments picks the words that may name a file whose text the command uses.
func fileArguments(command []string) (words []string) {
	switch path.Base(command[0]) {
	case "cd", "ls", "find", "tree", "stat", "wc", "du", "test", "[", "mkdir", "chmod", "ctxjournal":
		return nil
	case "git":
		if !slices.ContainsFunc(command, isOneOf("diff", "show", "blame", "log", "grep", "mv")) || slices.Contains(command, "commit") {
			return nil
		}
	}
	for _, word := range command[1:] {
		if !strings.HasPrefix(word, "-") && !strings.Contains(word, "\n") {
			words = append(words, fileInWord(word))
		}
	}
	return words
}

// onlyReads reports whether all of the event's commands print files. An error in their output is then a file's text.
func (e Event) onlyReads() bool {
	isReader := isOneOf("cd", "cat", "sed", "head", "tail", "nl", "rg", "grep", "ls", "ctxjournal")
	return !slices.ContainsFunc(simpleCommands(strings.Join(e.Commands, "\n")), func(command []string) bool { return !isReader(path.Base(command[0])) })
}

// fileInWord cuts the file out of words such as HEAD:pay.go and test_pay.py::test_refund.
func fileInWord(word string) string {
	if file, _, found := strings.Cut(word, "::"); found {
		return file
	}
	_, file, _ := strings.Cut(word, ":")
	if filepath.IsAbs(word) { // it may start with a drive's letter
		return word
	}
	return cmp.Or(file, word)
}

// MayHaveCommitted reports whether one of the event's commands is a git command that makes commits.
func (e Event) MayHaveCommitted() bool {
	script := strings.Join(e.Commands, "\n")
	return !strings.Contains(script, "CTXJOURNAL=0") && slices.ContainsFunc(simpleCommands(script), func(command []string) bool {
		return slices.ContainsFunc(command, isGit) && slices.ContainsFunc(command, isOneOf("commit", "revert", "cherry-pick", "merge", "pull"))
	})
}

func isGit(word string) bool { return path.Base(word) == "git" }

func isOneOf(words ...string) func(string) bool {
	return func(word string) bool { return slices.Contains(words, word) }
}
