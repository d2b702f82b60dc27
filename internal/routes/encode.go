package routes

import (
	"net/url"
	"slices"
	"strings"
	"unicode"

	"ctxjournal/internal/markdown"
	"ctxjournal/internal/text"
)

// encode escapes a path for the place where a route stands, and reports whether it will then be read as that path.
func (r route) encode(name string) (string, bool) {
	switch {
	case text.Clean(name) != name || strings.ContainsAny(name, "`|<>\"\\"):
		return "", false
	case r.pattern && !r.keepsGlob(name), !r.pattern && strings.ContainsAny(name, "*{"):
		return "", false
	case r.form == asLink:
		return r.encodeLink(name), placeholderAt(strings.ReplaceAll(name, "%", "")) < 0
	case r.form == asScope:
		return name, r.fitsFrontMatter(name)
	case !r.readsBack(name):
		return "", false
	}
	written, possible := r.escape(name)
	return r.withOldSeparator(written), possible
}

// escape writes a path that is neither a link's target nor a rule's scope.
func (r route) escape(name string) (string, bool) {
	switch {
	case r.form == asImport:
		return strings.ReplaceAll(name, " ", `\ `), !strings.ContainsAny(name[:1], "[(") && !r.addsEmphasis(name)
	case r.form == asWord:
		return r.escapeEmphasis(name), !strings.Contains(name, " ")
	case r.isShellWord():
		return r.encodeShell(name)
	case r.quoted:
		return name, true
	case r.form == asLeaf || r.form == asCommand || r.isInQuotes():
		return name, !strings.Contains(name, " ")
	}
	return name, !strings.Contains(name, " ") && r.addsOnlyPlainParts(name) // in a sample of any language, other marks may be syntax
}

// readsBack reports whether a path has nothing that ends a word, stands for a placeholder or is taken for punctuation.
func (r route) readsBack(name string) bool {
	ends := func(c rune) bool {
		if c > unicode.MaxASCII {
			return endsWord(c) && r.form != asCode
		}
		return strings.ContainsRune(";&'=", c) || c == ',' && !r.pattern
	}
	changesKind := strings.ContainsAny(name[:1], "@~-") && name[0] != r.In(r.doc.content)[0]
	whole := trim(name, markdown.Span{End: len(name)}).In(name) == name
	return whole && !changesKind && !strings.ContainsFunc(name, ends) && placeholderAt(name) < 0
}

// newParts lists the folder and file names of a path that the route does not have already.
func (r route) newParts(name string) []string {
	old := strings.Split(r.path, "/")
	return slices.DeleteFunc(strings.Split(name, "/"), func(part string) bool { return slices.Contains(old, part) })
}

// addsOnlyPlainParts reports whether all of a path's spaces and brackets were in the route, and none has come to the front.
func (r route) addsOnlyPlainParts(name string) bool {
	const marks = " ()[]!"
	return !strings.ContainsAny(strings.Join(r.newParts(name), "/"), marks) && (name[0] == r.path[0] || !strings.ContainsAny(name[:1], marks))
}

// keepsGlob reports whether a glob gains no character that a matcher would take for syntax. Agents do not agree on how to escape one.
func (r route) keepsGlob(glob string) bool {
	return !strings.ContainsAny(strings.Join(r.newParts(glob), "/"), "*?[]{}()!,")
}

// fitsFrontMatter reports whether a glob stays one whole value in YAML, between the quotes that the old one has, if any.
func (r route) fitsFrontMatter(glob string) bool {
	added := strings.Join(r.newParts(glob), "/")
	first := []rune(glob)[0]
	startsPlainly := unicode.IsLetter(first) || unicode.IsDigit(first) || strings.ContainsRune("._/", first)
	if r.isInQuotes() {
		return !strings.Contains(added, "'") && !strings.ContainsRune("# ", first)
	}
	return !strings.ContainsAny(added, "#:'") && (startsPlainly || glob[0] == r.path[0])
}

// isInQuotes reports whether a route is all that stands between a pair of quotes.
func (r route) isInQuotes() bool {
	before, after := r.neighbours()
	return before == after && (before == '"' || before == '\'')
}

// neighbours returns the bytes on each side of a route. The ends of the document count as line ends.
func (r route) neighbours() (before, after byte) {
	before, after = '\n', '\n'
	if r.Start > 0 {
		before = r.doc.content[r.Start-1]
	}
	if r.End < len(r.doc.content) {
		after = r.doc.content[r.End]
	}
	return before, after
}

// isShellWord reports whether a shell would read a route. One that opens a line of a block with no language is more often in a list of files.
func (r route) isShellWord() bool {
	if r.form == asSample && strings.Contains(r.In(r.doc.content), `\ `) {
		return true
	}
	opensLine := strings.TrimSpace(r.doc.content[lineAround(r.doc.content, r.Span).Start:r.Start]) == ""
	listed := r.in.code && opensLine && !r.isRelative() && slices.Contains([]string{"", "text", "txt"}, r.in.language)
	return r.form == asCommand && !listed
}

// encodeShell writes a path as one word of a command.
func (r route) encodeShell(name string) (string, bool) {
	before, after := r.neighbours()
	wholeWord := strings.IndexByte(" \t\n`=", before) >= 0 && strings.IndexByte(" \t\r\n`;&|)", after) >= 0
	hasBackslashEscapes := !slices.Contains([]string{"powershell", "pwsh", "ps1", "cmd", "bat"}, r.in.language) && r.withOldSeparator("/") == "/"
	switch {
	case strings.Contains(name, "!"): // an interactive shell expands it even in double quotes
		return "", false
	case r.isInQuotes(), !strings.Contains(name, " ") && r.addsOnlyPlainParts(name):
		return name, true
	case wholeWord && hasBackslashEscapes && !strings.ContainsAny(name, "()[]"):
		return strings.ReplaceAll(name, " ", `\ `), true
	}
	return `"` + name + `"`, wholeWord && !r.pattern
}

// emphasisEnd is an underscore that can close emphasis in Markdown, as in __init__.py.
var emphasisEnd = text.Pattern(`[^_/]_+(?:$|[^_\pL\pN])`)

func (r route) addsEmphasis(name string) bool {
	return slices.ContainsFunc(r.newParts(name), closesEmphasis)
}

func closesEmphasis(part string) bool {
	return strings.Contains(part, "_") && emphasisEnd().MatchString(part)
}

// escapeEmphasis keeps a path's underscores from turning prose bold.
func (r route) escapeEmphasis(name string) string {
	if !r.addsEmphasis(name) && !strings.Contains(r.In(r.doc.content), `\_`) {
		return name
	}
	return strings.ReplaceAll(name, "_", `\_`)
}

// withOldSeparator writes a path with backslashes if the route has them, doubled if it is in a string that doubles them.
func (r route) withOldSeparator(name string) string {
	old := r.In(r.doc.content)
	switch {
	case r.form == asWord || strings.Contains(old, "/") || strings.Contains(old, `\ `):
		return name
	case strings.Contains(old, `\\`):
		return strings.ReplaceAll(name, "/", `\\`)
	case strings.Contains(old, `\`):
		return strings.ReplaceAll(name, "/", `\`)
	}
	return name
}

// encodeLink escapes all that a URL must if the old link did, and else only what would end the link.
func (r route) encodeLink(name string) string {
	if strings.Contains(r.In(r.doc.content), "%") {
		return strings.NewReplacer(":", "%3A", "&", "%26").Replace((&url.URL{Path: "/" + name}).EscapedPath()[1:])
	}
	escapes := []string{"%", "%25", "#", "%23", ":", "%3A", "'", "%27", "&", "%26"}
	if before, _ := r.neighbours(); before != '<' && !strings.Contains(r.path, " ") {
		escapes = append(escapes, " ", "%20")
	}
	if strings.ContainsAny(groupFolder().ReplaceAllString(name, ""), "()") {
		escapes = append(escapes, "(", "%28", ")", "%29")
	}
	return strings.NewReplacer(escapes...).Replace(name)
}

// groupFolder is a folder such as (shop)/, whose brackets a link can hold as they are.
var groupFolder = text.Pattern(`(?:^|/)\([^()/ ]*\)`)

// encodeLabel is encode for the text of a link, which may have spaces, but no bracket that would end it or start another link.
func (r route) encodeLabel(name string) (string, bool) {
	before, _ := r.neighbours()
	if text.Clean(name) != name || strings.ContainsAny(name, "`|<>\\*") {
		return "", false
	}
	if before == '`' {
		return name, strings.Count(name, "[") == strings.Count(name, "]")
	}
	return strings.NewReplacer("[", `\[`, "]", `\]`).Replace(r.escapeEmphasis(name)), true
}
