package mention

import (
	"net/url"
	"slices"
	"strings"
	"unicode"

	"ctxjournal/internal/markdown"
	"ctxjournal/internal/text"
)

// Encode escapes a path for the place where a mention stands, and reports whether it will then be read as that path.
func (m *Mention) Encode(name string) (string, bool) {
	switch {
	case text.Clean(name) != name || strings.ContainsAny(name, "`|<>\"\\"):
		return "", false
	case m.Pattern && !m.keepsGlob(name), !m.Pattern && strings.ContainsAny(name, "*{"):
		return "", false
	case m.Form == AsLink:
		return m.encodeLink(name), PlaceholderAt(strings.ReplaceAll(name, "%", "")) < 0
	case m.Form == AsScope:
		return name, m.fitsFrontMatter(name)
	case !m.readsBack(name):
		return "", false
	}
	written, possible := m.escape(name)
	return m.withOldSeparator(written), possible
}

// escape writes a path that is neither a link's target nor a rule's scope.
func (m *Mention) escape(name string) (string, bool) {
	switch {
	case m.Form == AsImport:
		return strings.ReplaceAll(name, " ", `\ `), !strings.ContainsAny(name[:1], "[(") && !m.addsEmphasis(name)
	case m.Form == AsWord:
		return m.escapeEmphasis(name), !strings.Contains(name, " ")
	case m.isShellWord():
		return m.encodeShell(name)
	case m.quoted:
		return name, true
	case m.Form == AsLeaf || m.Form == asCommand || m.isInQuotes():
		return name, !strings.Contains(name, " ")
	}
	return name, !strings.Contains(name, " ") && m.addsOnlyPlainParts(name) // in a sample of any language, other marks may be syntax
}

// readsBack reports whether a path has nothing that ends a word, stands for a placeholder or is taken for punctuation.
func (m *Mention) readsBack(name string) bool {
	ends := func(c rune) bool {
		if c > unicode.MaxASCII {
			return EndsWord(c) && m.Form != AsCode
		}
		return strings.ContainsRune(";&'=", c) || c == ',' && !m.Pattern
	}
	changesKind := strings.ContainsAny(name[:1], "@~-") && name[0] != m.In(m.file.Content)[0]
	whole := trim(name, markdown.Span{End: len(name)}).In(name) == name
	isCutShort := !whole || strings.ContainsFunc(name, ends) || PlaceholderAt(name) >= 0
	return !isCutShort && !changesKind
}

// newParts lists the folder and file names of a path that the mention does not have already.
func (m *Mention) newParts(name string) []string {
	old := strings.Split(m.Path, "/")
	return slices.DeleteFunc(strings.Split(name, "/"), func(part string) bool { return slices.Contains(old, part) })
}

// addsOnlyPlainParts reports whether all of a path's spaces and brackets were in the mention, and none has come to the front.
func (m *Mention) addsOnlyPlainParts(name string) bool {
	const marks = " ()[]!"
	return !strings.ContainsAny(strings.Join(m.newParts(name), "/"), marks) && (name[0] == m.Path[0] || !strings.ContainsAny(name[:1], marks))
}

// keepsGlob reports whether a glob gains no character that a matcher would take for syntax. Agents do not agree on how to escape one.
func (m *Mention) keepsGlob(glob string) bool {
	return !strings.ContainsAny(strings.Join(m.newParts(glob), "/"), "*?[]{}()!,")
}

// fitsFrontMatter reports whether a glob stays one whole value in YAML, between the quotes that the old one has, if any.
func (m *Mention) fitsFrontMatter(glob string) bool {
	added := strings.Join(m.newParts(glob), "/")
	first := []rune(glob)[0]
	startsPlainly := unicode.IsLetter(first) || unicode.IsDigit(first) || strings.ContainsRune("._/", first)
	if m.isInQuotes() {
		return !strings.Contains(added, "'") && !strings.ContainsRune("# ", first)
	}
	return !strings.ContainsAny(added, "#:'") && (startsPlainly || glob[0] == m.Path[0])
}

// isInQuotes reports whether a mention is all that stands between a pair of quotes.
func (m *Mention) isInQuotes() bool {
	before, after := m.neighbours()
	return before == after && (before == '"' || before == '\'')
}

// neighbours returns the bytes on each side of a mention. The ends of the document count as line ends.
func (m *Mention) neighbours() (before, after byte) {
	before, after = '\n', '\n'
	if m.Start > 0 {
		before = m.file.Content[m.Start-1]
	}
	if m.End < len(m.file.Content) {
		after = m.file.Content[m.End]
	}
	return before, after
}

// isShellWord reports whether a shell would read a mention. One that opens a line of a block with no language is more often in a list of files.
func (m *Mention) isShellWord() bool {
	if m.Form == AsSample && strings.Contains(m.In(m.file.Content), `\ `) {
		return true
	}
	opensLine := strings.TrimSpace(m.file.Content[LineAround(m.file.Content, m.Span).Start:m.Start]) == ""
	isPlainBlock := m.Passage.Code && isPlainText(m.Passage.language)
	listed := isPlainBlock && opensLine && !m.IsRelative()
	return m.Form == asCommand && !listed
}

// encodeShell writes a path as one word of a command.
func (m *Mention) encodeShell(name string) (string, bool) {
	before, after := m.neighbours()
	wholeWord := strings.IndexByte(" \t\n`=", before) >= 0 && strings.IndexByte(" \t\r\n`;&|)", after) >= 0
	hasBackslashEscapes := !slices.Contains(windowsShells, m.Passage.language) && m.withOldSeparator("/") == "/"
	switch {
	case strings.Contains(name, "!"): // an interactive shell expands it even in double quotes
		return "", false
	case m.isInQuotes(), !strings.Contains(name, " ") && m.addsOnlyPlainParts(name):
		return name, true
	case wholeWord && hasBackslashEscapes && !strings.ContainsAny(name, "()[]"):
		return strings.ReplaceAll(name, " ", `\ `), true
	}
	return `"` + name + `"`, wholeWord && !m.Pattern
}

// emphasisEnd is an underscore that can close emphasis in Markdown, as in __init__.py.
var emphasisEnd = text.Pattern(`[^_/]_+(?:$|[^_\pL\pN])`)

func (m *Mention) addsEmphasis(name string) bool {
	return slices.ContainsFunc(m.newParts(name), closesEmphasis)
}

func closesEmphasis(part string) bool {
	return strings.Contains(part, "_") && emphasisEnd().MatchString(part)
}

// escapeEmphasis keeps a path's underscores from turning prose bold.
func (m *Mention) escapeEmphasis(name string) string {
	if !m.addsEmphasis(name) && !strings.Contains(m.In(m.file.Content), `\_`) {
		return name
	}
	return strings.ReplaceAll(name, "_", `\_`)
}

// withOldSeparator writes a path with backslashes if the mention has them, doubled if it is in a string that doubles them.
func (m *Mention) withOldSeparator(name string) string {
	old := m.In(m.file.Content)
	switch {
	case m.Form == AsWord || strings.Contains(old, "/") || strings.Contains(old, `\ `):
		return name
	case strings.Contains(old, `\\`):
		return strings.ReplaceAll(name, "/", `\\`)
	case strings.Contains(old, `\`):
		return strings.ReplaceAll(name, "/", `\`)
	}
	return name
}

// encodeLink escapes all that a URL must if the old link did, and else only what would end the link.
func (m *Mention) encodeLink(name string) string {
	if strings.Contains(m.In(m.file.Content), "%") {
		return strings.NewReplacer(":", "%3A", "&", "%26").Replace((&url.URL{Path: "/" + name}).EscapedPath()[1:])
	}
	escapes := []string{"%", "%25", "#", "%23", ":", "%3A", "'", "%27", "&", "%26"}
	if before, _ := m.neighbours(); before != '<' && !strings.Contains(m.Path, " ") {
		escapes = append(escapes, " ", "%20")
	}
	if strings.ContainsAny(groupFolder().ReplaceAllString(name, ""), "()") {
		escapes = append(escapes, "(", "%28", ")", "%29")
	}
	return strings.NewReplacer(escapes...).Replace(name)
}

// groupFolder is a folder such as (shop)/, whose brackets a link can hold as they are.
var groupFolder = text.Pattern(`(?:^|/)\([^()/ ]*\)`)

// EncodeLabel is Encode for the text of a link, which may have spaces, but no bracket that would end it or start another link.
func (m *Mention) EncodeLabel(name string) (string, bool) {
	before, _ := m.neighbours()
	if text.Clean(name) != name || strings.ContainsAny(name, "`|<>\\*") {
		return "", false
	}
	if before == '`' {
		return name, strings.Count(name, "[") == strings.Count(name, "]")
	}
	return strings.NewReplacer("[", `\[`, "]", `\]`).Replace(m.escapeEmphasis(name)), true
}
