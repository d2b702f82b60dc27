package mention

import (
	"slices"
	"strings"

	"ctxjournal/internal/markdown"
	"ctxjournal/internal/text"
)

// The languages of code blocks.
var (
	posixShells      = []string{"sh", "bash", "zsh", "fish", "shell", "console", "shell-session", "terminal"}
	windowsShells    = []string{"powershell", "pwsh", "ps1", "cmd", "bat"}
	programLanguages = []string{"js", "javascript", "jsx", "ts", "typescript", "tsx", "py", "python", "go", "rs", "rust", "rb", "ruby", "java", "kotlin", "swift", "php", "cs", "csharp", "c", "cpp"}
)

func isPlainText(language string) bool {
	return language == "" || language == "text" || language == "txt"
}

// code scans a block of code in the way that its language calls for.
func (s *scanner) code(leaf markdown.Leaf) {
	if isDiagram(s.Content, leaf.Lines) || isOutline(s.Content, leaf) {
		s.diagram(leaf.Lines)
		return
	}
	isShell := isPlainText(leaf.Language) || slices.Contains(posixShells, leaf.Language) || slices.Contains(windowsShells, leaf.Language)
	for _, line := range leaf.Lines {
		switch {
		case isShell:
			s.shell(line)
		case leaf.Language == "mermaid" && strings.HasPrefix(strings.TrimSpace(line.In(s.Content)), "click "): // a link from a node
			s.words(line, AsLink)
		case slices.Contains(programLanguages, leaf.Language):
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
		case isSeparator(c), c == '(' && len(words) == 0:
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

func isSeparator(c byte) bool { return c == '&' || c == '|' || c == ';' }

func isQuote(c byte) bool { return c == '"' || c == '\'' }

// wordEnd is where the shell word that starts at a place in line ends.
func wordEnd(line string, at int) int {
	for start := at; at < len(line) && line[at] > ' ' && !isSeparator(line[at]); at++ {
		switch c := line[at]; {
		case c == '\\' && at+1 < len(line) && line[at+1] == ' ':
			at++
		case isQuote(c) && (at == start || line[at-1] == '='):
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
	for len(words) > 1 && precedesCommand(words[0]) {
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
	if call, name, found := readCall(words); found {
		call.Span, call.Near, call.Passage = spans[name], s.near, s.in
		call.End = call.Start + len(strings.TrimRight(call.In(s.Content), ")"))
		s.Commands = append(s.Commands, call)
	}
	for i, span := range spans {
		if !needNotExist(words, i) {
			s.argument(span)
		}
	}
}

// precedesCommand reports whether a word is a prompt, a wrapper or the setting of a variable.
func precedesCommand(word string) bool {
	name, _, isSetting := strings.Cut(word, "=")
	return isSetting && name == strings.ToUpper(name) || slices.Contains([]string{"$", ">", "sudo", "time"}, word)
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
	if s := word.In(source); len(s) > 1 && isQuote(s[0]) && s[len(s)-1] == s[0] {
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

// readCall finds the script or target that a command runs, and returns the index of the word that names it.
func readCall(words []string) (call Command, name int, found bool) {
	call = Command{Runner: words[0], Sure: words[0] == "make" || words[0] == "just"}
	isRunner := call.Sure || slices.Contains([]string{"npm", "pnpm", "yarn", "bun"}, call.Runner)
	if !isRunner || slices.Contains(words, "--if-present") {
		return call, 0, false
	}
	for i := 1; i < len(words); i++ {
		option, _, joined := strings.Cut(words[i], "=")
		switch word := strings.TrimRight(words[i], ")"); {
		case slices.Contains([]string{"-C", "-f", "-F", "-w", "--filter", "--workspace", "workspace", "--prefix", "--cwd", "--dir", "--justfile"}, option):
			call.Anywhere = true
			if !joined {
				i++
			}
		case joined, strings.HasPrefix(word, "-"), word != "" && text.IsDigit(word[0]):
			call.Anywhere = call.Anywhere || slices.Contains([]string{"-r", "--recursive", "--workspaces"}, word)
		case !call.Sure && (word == "run" || word == "run-script"):
			call.Sure = true
		default:
			call.Anywhere = call.Anywhere || slices.ContainsFunc(words[i:], picksFolder)
			isNpmCommand := call.Runner == "npm" && !call.Sure && !slices.Contains([]string{"test", "start"}, word)
			return call, i, isScriptName(word) && !isNpmCommand
		}
	}
	return call, 0, false
}

// picksFolder reports whether an option after a script's name says where to run it.
func picksFolder(option string) bool {
	return option == "-w" || option == "-C" || text.HasPrefix(option, "--workspace", "--prefix", "--filter")
}

func isScriptName(word string) bool {
	startsWithLetter := word != "" && text.IsLetter(word[0])
	return startsWithLetter && !strings.HasSuffix(word, ":") && isAlphanumericOr(word, ":-_")
}
