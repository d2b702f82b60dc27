package agenthook

import "strings"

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

// shellScanner reads a script from left to right.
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

// isAtEscape reports whether a backslash comes next, before a character that needs one. Any other stays, as in a Windows path.
func (s *shellScanner) isAtEscape() bool {
	return len(s.rest) > 1 && s.rest[0] == '\\' && strings.IndexByte(wordEnds+`"'\[]$`, s.rest[1]) >= 0
}

// word reads one word.
func (s *shellScanner) word() string {
	var word strings.Builder
	var quote byte
	for ; s.rest != ""; s.rest = s.rest[1:] {
		c := s.rest[0]
		switch {
		case quote != '\'' && s.isAtEscape():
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
