package mention

import (
	"slices"
	"strings"

	"ctxjournal/internal/markdown"
)

func (s *scanner) code(leaf markdown.Leaf) {
	if isDiagram(s.Content, leaf.Lines) || isOutline(s.Content, leaf) {
		s.diagram(leaf.Lines)
		return
	}
	for _, line := range leaf.Lines {
		switch leaf.Language {
		case "", "sh", "bash", "zsh", "fish", "shell", "console", "shell-session", "terminal", "text", "txt", "powershell", "pwsh", "ps1", "cmd", "bat":
			s.shell(line)
		case "mermaid":
			if strings.HasPrefix(strings.TrimSpace(line.In(s.Content)), "click ") { // a link from a node
				s.words(line, AsLink)
			} else {
				s.words(line, AsSample)
			}
		case "js", "javascript", "jsx", "ts", "typescript", "tsx", "py", "python", "go", "rs", "rust", "rb", "ruby", "java", "kotlin", "swift", "php", "cs", "csharp", "c", "cpp":
			s.program(line)
		default:
			s.words(line, AsSample)
		}
	}
}

// shell reads a line of commands. Lines in docs hold prompts, placeholders and output,
// which a shell's parser refuses, so this knows only quotes, comments and separators.
func (s *scanner) shell(line markdown.Span) {
	var words []markdown.Span
	outside := s.near
	for at := line.Start; at < line.End; {
		c := s.Content[at]
		switch {
		case c == '#' && (at == line.Start || s.Content[at-1] <= ' '):
			s.simpleCommand(words)
			s.words(markdown.Span{Start: at + 1, End: line.End}, AsSample)
			return
		case c == '&' || c == '|' || c == ';' || c == '(' && len(words) == 0:
			s.simpleCommand(words)
			words = words[:0]
			fallthrough
		case c <= ' ':
			at++
		default:
			end := wordEnd(s.Content[:line.End], at)
			words, at = append(words, markdown.Span{Start: at, End: end}), end
		}
	}
	s.simpleCommand(words)
	if strings.HasPrefix(line.In(s.Content), "(") { // a subshell's cd ends with it
		s.near = outside
	}
}

func wordEnd(line string, at int) int {
	for start := at; at < len(line) && line[at] > ' ' && line[at] != '&' && line[at] != '|' && line[at] != ';'; at++ {
		switch c := line[at]; {
		case c == '\\' && at+1 < len(line) && line[at+1] == ' ':
			at++
		case (c == '"' || c == '\'') && (at == start || line[at-1] == '='):
			at += strings.IndexByte(line[at+1:min(at+LongestPath, len(line))], c) + 1
		}
	}
	return at
}

func (s *scanner) simpleCommand(spans []markdown.Span) {
	words := make([]string, len(spans))
	for i, span := range spans {
		words[i] = span.In(s.Content)
	}
	for len(words) > 1 && (words[0] == "$" || words[0] == ">" || words[0] == "sudo" || words[0] == "time" || isAssignment(words[0])) {
		s.words(spans[0], AsSample)
		words, spans = words[1:], spans[1:]
	}
	if len(words) == 0 {
		return
	}
	if (words[0] == "cd" || words[0] == "pushd") && len(words) > 1 {
		s.changeFolder(spans[1])
		return
	}
	if call, found := readCall(words); found {
		call.Span, call.Near, call.Passage = spans[call.Start], s.near, s.in
		call.End = call.Start + len(strings.TrimRight(call.In(s.Content), ")"))
		s.Commands = append(s.Commands, call)
	}
	for i, span := range spans {
		if !needNotExist(words, i) {
			s.argument(span)
		}
	}
}

func isAssignment(word string) bool {
	name, _, found := strings.Cut(word, "=")
	return found && name == strings.ToUpper(name)
}

func (s *scanner) changeFolder(word markdown.Span) {
	m := s.mention(trim(s.Content, unquote(s.Content, word)), asCommand)
	if m == nil { // such as "..", or a variable
		m = &Mention{file: s.File, Span: word, Path: word.In(s.Content), Form: AsSample, Near: s.near, Passage: s.in, Enters: true}
		s.near = &FolderList{m, s.near}
		return
	}
	m.Enters = true
	s.add(m)
}

func unquote(source string, word markdown.Span) markdown.Span {
	if s := word.In(source); len(s) > 1 && (s[0] == '"' || s[0] == '\'') && s[len(s)-1] == s[0] {
		return markdown.Span{Start: word.Start + 1, End: word.End - 1}
	}
	return word
}

func (s *scanner) argument(word markdown.Span) {
	if option, _, joined := strings.Cut(word.In(s.Content), "="); joined && option != "" && option[0] == '-' {
		word.Start += len(option) + 1
	}
	inside := unquote(s.Content, word)
	name := inside.In(s.Content)
	if !strings.Contains(name, " ") {
		s.words(inside, asCommand)
		return
	}
	words := s.collect(func() { s.words(inside, AsSample) })
	if whole := s.word(inside, AsSample); whole != nil && whole.Span == inside {
		whole.Path, whole.quoted, whole.Inner = strings.ReplaceAll(name, `\ `, " "), inside != word, words
		s.add(whole)
		return
	}
	s.Mentions = append(s.Mentions, words...)
}

// needNotExist reports whether a command makes, removes or leaves out the path in one of its words, or reads it from history, a registry or another machine.
func needNotExist(words []string, i int) bool {
	if i == 0 {
		return false
	}
	switch words[0] {
	case "mkdir", "touch", "rm", "rmdir", "tee", "mv", "test", "[", "[[":
		return true
	case "ssh":
		return words[i-1] != "-i" && words[i-1] != "-F" // the rest is for the other machine
	case "cp", "ln":
		return i == len(words)-1
	case "npm", "pnpm", "yarn", "bun", "pip", "pip3", "pipx", "brew", "gem", "cargo":
		if installs := slices.Contains([]string{"i", "install", "add"}, words[1]); installs && !strings.Contains(words[i], "/") &&
			!slices.Contains([]string{"-r", "-c", "--requirement", "--constraint"}, words[i-1]) {
			return true // a package, such as chart.js
		}
	case "git":
		return slices.Contains([]string{"clone", "mv", "rm", "log", "show", "branch", "checkout", "switch", "worktree", "push", "tag"}, words[1])
	}
	option, _, joined := strings.Cut(words[i], "=")
	if !joined {
		option = words[i-1]
	}
	return words[i][0] == '>' || slices.Contains([]string{">", ">>", "2>", "-o", "--out", "--output", "--outfile", "--exclude", "--ignore"}, option)
}

// readCall finds the script or target that a command runs. Its Start is the number of that word.
func readCall(words []string) (Command, bool) {
	call := Command{Runner: words[0], Sure: words[0] == "make" || words[0] == "just"}
	if !call.Sure && !slices.Contains([]string{"npm", "pnpm", "yarn", "bun"}, call.Runner) {
		return call, false
	}
	for i := 1; i < len(words); i++ {
		option, _, joined := strings.Cut(words[i], "=")
		switch word := strings.TrimRight(words[i], ")"); {
		case slices.Contains([]string{"-C", "-f", "-F", "-w", "--filter", "--workspace", "workspace", "--prefix", "--cwd", "--dir", "--justfile"}, option):
			if call.Anywhere = true; !joined {
				i++
			}
		case word == "--if-present":
			return call, false
		case joined || strings.HasPrefix(word, "-") || word != "" && IsDigit(rune(word[0])):
			call.Anywhere = call.Anywhere || word == "-r" || word == "--recursive" || word == "--workspaces"
		case !call.Sure && (word == "run" || word == "run-script"):
			call.Sure = true
		default:
			call.Start = i
			call.Anywhere = call.Anywhere || slices.ContainsFunc(words[i:], func(later string) bool {
				return later == "-w" || later == "-C" || strings.HasPrefix(later, "--workspace") || strings.HasPrefix(later, "--prefix") || strings.HasPrefix(later, "--filter")
			})
			return call, isScriptName(word) && !slices.Contains(words, "--if-present") && (call.Sure || call.Runner != "npm" || word == "test" || word == "start")
		}
	}
	return call, false
}

func isScriptName(word string) bool {
	return word != "" && IsLetter(rune(word[0])) && !strings.HasSuffix(word, ":") &&
		!strings.ContainsFunc(word, func(c rune) bool { return !IsLetter(c) && !IsDigit(c) && c != ':' && c != '-' && c != '_' })
}
