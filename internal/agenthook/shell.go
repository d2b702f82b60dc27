package agenthook

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"ctxjournal/internal/files"
	"ctxjournal/internal/text"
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
			words = append(words, withoutPlace(word))
		}
	}
	return words
}

// onlyReads reports whether all of the event's commands print files. An error in their output is then a file's text.
func (e Event) onlyReads() bool {
	isReader := isOneOf("cd", "cat", "sed", "head", "tail", "nl", "rg", "grep", "ls", "ctxjournal")
	return !slices.ContainsFunc(simpleCommands(strings.Join(e.Commands, "\n")), func(command []string) bool { return !isReader(path.Base(command[0])) })
}

// withoutPlace cuts the file out of words such as HEAD:pay.go and test_pay.py::test_refund.
func withoutPlace(word string) string {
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

// simpleCommands splits a script into commands, and those into words without their quotes. It expands nothing, and accepts anything.
// A redirection's file is a word of its command, and the text of a here-document is left out.
func simpleCommands(script string) (commands [][]string) {
	s := shellScanner{rest: script}
	for s.rest != "" {
		command := s.command()
		isWrapped := len(command) == 3 && strings.HasSuffix(command[0], "sh") && isOneOf("-c", "-lc")(command[1])
		if isWrapped {
			commands = append(commands, simpleCommands(command[2])...)
		} else if len(command) > 0 {
			commands = append(commands, command)
		}
	}
	return commands
}

type shellScanner struct {
	rest       string
	terminator string // of the here-document that starts on the next line
}

const (
	commandEnds = ";|&()`\n"
	wordEnds    = commandEnds + "<> \t\r"
)

// command reads words up to the end of one command.
func (s *shellScanner) command() (words []string) {
	for s.rest != "" {
		switch c := s.rest[0]; {
		case strings.HasPrefix(s.rest, "<<") && !strings.HasPrefix(s.rest, "<<<"):
			s.rest = strings.TrimLeft(s.rest, "<- ")
			s.terminator = s.word()
		case c == '#':
			comment, _, _ := strings.Cut(s.rest, "\n")
			s.rest = s.rest[len(comment):]
		case c == '\n' && s.terminator != "":
			_, s.rest, _ = strings.Cut(s.rest, "\n"+s.terminator)
			s.terminator = ""
			return words
		case strings.IndexByte(commandEnds, c) >= 0:
			s.rest = s.rest[1:]
			return words
		case strings.IndexByte(wordEnds, c) >= 0:
			s.rest = s.rest[1:]
		default:
			words = append(words, s.word())
		}
	}
	return words
}

// word reads one word. A backslash escapes only what needs it, so that a Windows path keeps its own.
func (s *shellScanner) word() string {
	var word strings.Builder
	var quote byte
	for ; s.rest != ""; s.rest = s.rest[1:] {
		c := s.rest[0]
		escapes := c == '\\' && quote != '\'' && len(s.rest) > 1 && strings.IndexByte(wordEnds+`"'\[]$`, s.rest[1]) >= 0
		switch {
		case escapes:
			s.rest = s.rest[1:]
			word.WriteString(strings.TrimSuffix(s.rest[:1], "\n"))
		case c == quote:
			quote = 0
		case quote == 0 && (c == '"' || c == '\''):
			quote = c
		case quote == 0 && strings.IndexByte(wordEnds, c) >= 0:
			return word.String()
		default:
			word.WriteByte(c)
		}
	}
	return word.String()
}

func isPatch(s string) bool { return strings.HasPrefix(strings.TrimSpace(s), "*** Begin Patch") }

// filesInPatch lists the files that a patch changes, in the form of the apply_patch tool or as a unified diff.
func filesInPatch(patch string) (names []string) {
	for line := range strings.Lines(patch) {
		if text.HasPrefix(line, "*** Update File: ", "*** Add File: ", "*** Delete File: ", "*** Move to: ") {
			_, name, _ := strings.Cut(line, ": ")
			names = append(names, strings.TrimSpace(name))
		} else if name, found := strings.CutPrefix(line, "+++ b/"); found {
			names = append(names, strings.TrimSpace(name))
		}
	}
	return names
}
