package agents

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	mdtext "github.com/yuin/goldmark/text"

	"ctxjournal/internal/text"
)

// Import is an @path in a context file. Not each one is meant as an import: @alice and @scope/pkg have the same form.
type Import struct {
	Path       string // without the @, a #fragment or Trailing, and with "\ " read as a space
	Start, End int    // the bytes of Path as written; the @ is at Start-1
	Trailing   string // the sentence's punctuation after it, which a loader may take for part of the name
}

const (
	closingPunctuation = `.,;:!?)]}"'`
	asciiSpace         = " \t\r\n"
)

// Imports finds the @paths in a Markdown text, outside front matter, code and HTML.
func Imports(content string) []Import {
	if !mayImport(content) {
		return nil
	}
	var imports []Import
	for _, run := range proseRuns(content) {
		for at := run.start; at < run.end; at++ {
			if content[at] != '@' || at > run.start && !spaceBefore(content, at) {
				continue
			}
			end := wordEnd(content[:run.end], at+1)
			if found, valid := readImport(content[at+1:end], at+1); valid {
				imports = append(imports, found)
			}
			at = end
		}
	}
	return imports
}

// mayImport spares most files the Markdown parser.
func mayImport(content string) bool {
	for rest := content; ; {
		before, after, found := strings.Cut(rest, "@")
		if !found {
			return false
		}
		if last, _ := utf8.DecodeLastRuneInString(before); last != '`' && !unicode.IsLetter(last) && !unicode.IsDigit(last) {
			return true
		}
		rest = after
	}
}

func spaceBefore(content string, at int) bool {
	last, _ := utf8.DecodeLastRuneInString(content[:at])
	return unicode.IsSpace(last)
}

// wordEnd is the first space after start that no backslash escapes.
func wordEnd(content string, start int) int {
	for i, c := range content[start:] {
		if unicode.IsSpace(c) && (c != ' ' || content[start+i-1] != '\\') {
			return start + i
		}
	}
	return len(content)
}

func readImport(word string, start int) (Import, bool) {
	word, _, _ = strings.Cut(word, "#")
	name := word
	if i := strings.IndexAny(word, "，。、；：！？）（"); i >= 0 {
		name = word[:i]
	}
	name = strings.TrimRight(name, closingPunctuation)
	first, _ := utf8.DecodeRuneInString(name)
	valid := unicode.IsLetter(first) || unicode.IsDigit(first) || strings.ContainsRune("._-/", first) || strings.HasPrefix(name, "~/")
	return Import{Path: strings.ReplaceAll(name, `\ `, " "), Start: start, End: start + len(name), Trailing: word[len(name):]}, valid && name != "/"
}

// geminiImports finds @paths as Gemini CLI does: up to the next space, punctuation and all, outside pairs of backticks.
func geminiImports(content string) []Import {
	var imports []Import
	for at := 0; at < len(content); at++ {
		switch {
		case content[at] == '`':
			at = pastCode(content, at) - 1
		case content[at] == '@' && (at == 0 || strings.IndexByte(asciiSpace, content[at-1]) >= 0):
			word := content[at+1:]
			if end := strings.IndexAny(word, asciiSpace); end >= 0 {
				word = word[:end]
			}
			if word != "" && (word[0] == '.' || word[0] == '/' || word[0] < utf8.RuneSelf && unicode.IsLetter(rune(word[0]))) {
				imports = append(imports, Import{Path: word, Start: at + 1, End: at + 1 + len(word)})
			}
		}
	}
	return imports
}

// pastCode returns the end of the stretch that the backticks at start open. Where the same
// number never comes again, fewer of them do, down to a single one that opens nothing.
func pastCode(content string, start int) int {
	const longest = 16 // bounds the searches that fail
	for count := longest; count > 0; count-- {
		ticks := strings.Repeat("`", count)
		if rest, opens := strings.CutPrefix(content[start:], ticks); opens {
			if i := strings.Index(rest, ticks); i >= 0 {
				return start + i + 2*count
			}
		}
	}
	return start + 1
}

// span is a range of bytes.
type span struct{ start, end int }

// parseBody parses what follows the byte order mark and the front matter, which starts at offset.
func parseBody(content string) (document ast.Node, offset int) {
	offset = bodyStart(content)
	return goldmark.DefaultParser().Parse(mdtext.NewReader([]byte(content[offset:]))), offset
}

func bodyStart(content string) int {
	return max(ParseFrontMatter(content).End, len(content)-len(strings.TrimPrefix(content, text.BOM)))
}

// proseRuns returns the stretches of plain text, in order.
func proseRuns(content string) []span {
	document, offset := parseBody(content)
	var runs []span
	_ = ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if node.Kind() == ast.KindCodeSpan {
			return ast.WalkSkipChildren, nil
		}
		if plain, isText := node.(*ast.Text); isText && entering {
			run := span{offset + plain.Segment.Start, offset + plain.Segment.Stop}
			if last := len(runs) - 1; last >= 0 && runs[last].end == run.start {
				runs[last].end = run.end
			} else {
				runs = append(runs, run)
			}
		}
		return ast.WalkContinue, nil
	})
	return runs
}

// withoutComments takes out the HTML comments that stand as blocks of their own.
func withoutComments(content string) string {
	if !strings.Contains(content, "<!--") {
		return content
	}
	document, offset := parseBody(content)
	var kept strings.Builder
	done := 0
	for node := document.FirstChild(); node != nil; node = node.NextSibling() {
		block, isHTML := node.(*ast.HTMLBlock)
		if !isHTML || block.HTMLBlockType != ast.HTMLBlockType2 {
			continue
		}
		start, end := offset+block.Lines().At(0).Start, offset+block.Lines().At(block.Lines().Len()-1).Stop
		if block.HasClosure() {
			end = offset + block.ClosureLine.Stop
		}
		kept.WriteString(content[done:start])
		if rest := comment().ReplaceAllString(content[start:end], ""); strings.TrimSpace(rest) != "" {
			kept.WriteString(rest)
		}
		done = end
	}
	return kept.String() + content[done:]
}

var comment = text.Pattern(`(?s)<!--.*?-->`)
