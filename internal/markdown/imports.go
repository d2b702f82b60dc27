package markdown

import (
	"bytes"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	gmtext "github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"ctxjournal/internal/text"
)

// Import is an @path, by which a context file asks an agent to load another.
// Not each one is meant as an import: @alice and @scope/pkg have the same form.
type Import struct {
	Span            // the bytes of Path as written; the @ is at Start-1
	Path     string // without the @, a #fragment or the punctuation after it, and with "\ " read as a space
	Word     string // Path with the punctuation after it
	Trailing string // that punctuation, if the loader takes it for part of the name and so finds no file
}

// ImportSyntax is one agent's way to find imports. The zero value finds none.
type ImportSyntax int

const (
	// NoImports is for an agent that expands no @path.
	NoImports ImportSyntax = iota
	// ParsedImports is Claude Code's: a path stands in the text of parsed Markdown, outside front matter, code and HTML.
	ParsedImports
	// RawImports is Gemini CLI's: a path stands anywhere outside pairs of backticks, and runs to the next space, punctuation and all.
	RawImports
	// LooseImports is Copilot's: a path stands anywhere outside code spans and fences, also in HTML and after a bracket or a quote.
	LooseImports
)

// Find returns the imports of a document, in order.
func (syntax ImportSyntax) Find(source string) []Import {
	if syntax == NoImports || !syntax.mayHoldImport(source) {
		return nil
	}
	prose, read := parsedProse, readParsedImport
	switch syntax {
	case RawImports:
		prose, read = outsideBackticks, readRawImport
	case LooseImports:
		prose, read = outsideCode, readLooseImport
	}
	var imports []Import
	for _, run := range prose(source) {
		for at := run.Start; at < run.End; at++ {
			if source[at] != '@' {
				continue
			}
			found, isImport := read(source, run, at)
			if isImport {
				imports = append(imports, found)
			}
			at = max(at, found.End-1)
		}
	}
	return imports
}

// mayStartImport reports whether an @ after this text is an import in any syntax. One inside an address, a version or a URL is not.
func mayStartImport(before string) bool {
	return !endsInWord(before) && !strings.HasSuffix(before, "/")
}

// mayHoldImport is a quick test that spares most files the parser.
func (syntax ImportSyntax) mayHoldImport(source string) bool {
	neverAfter := "`\"'(" // as in `import "@scope/pkg"`
	if syntax == LooseImports {
		neverAfter = "`"
	}
	for rest := source; ; {
		before, after, found := strings.Cut(rest, "@")
		if !found {
			return false
		}
		if mayStartImport(before) && strings.TrimRight(before, neverAfter) == before {
			return true
		}
		rest = after
	}
}

// importParser parses all of a document's blocks, but only the text that may hold an import.
var importParser = sync.OnceValue(func() parser.Parser {
	const afterLinkDefinitions = 200
	p := goldmark.DefaultParser()
	p.AddOptions(parser.WithParagraphTransformers(util.Prioritized(paragraphEmptier{}, afterLinkDefinitions)))
	return p
})

// paragraphEmptier takes the text out of each paragraph that has no @.
type paragraphEmptier struct{}

func (paragraphEmptier) Transform(paragraph *ast.Paragraph, reader gmtext.Reader, _ parser.Context) {
	lines := paragraph.Lines()
	if lines.Len() == 0 {
		return
	}
	if start := lines.At(0).Start; bytes.IndexByte(reader.Source()[start:lines.At(lines.Len()-1).Stop], '@') < 0 {
		lines.Set(0, gmtext.NewSegment(start, start))
		lines.SetSliced(0, 1) // with no line at all, an underline would not make it a heading
	}
}

// parsedProse returns the stretches of plain text that may hold an import, in order.
func parsedProse(source string) []Span {
	offset := BodyStart(source)
	var runs []Span
	_ = ast.Walk(importParser().Parse(gmtext.NewReader([]byte(source[offset:]))), func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if node.Kind() == ast.KindCodeSpan {
			return ast.WalkSkipChildren, nil
		}
		if plain, isText := node.(*ast.Text); isText && entering {
			run := Span{offset + plain.Segment.Start, offset + plain.Segment.Stop}
			if last := len(runs) - 1; last >= 0 && runs[last].End == run.Start {
				runs[last].End = run.End
			} else {
				runs = append(runs, run)
			}
		}
		return ast.WalkContinue, nil
	})
	return runs
}

var (
	parsedWord  = text.Pattern(`^(?:\\ |[^\s\v\x{85}\p{Z}])*`)
	parsedStart = text.Pattern(`^(?:[\pL\p{Nd}._-]|~/|/.)`)
)

// readParsedImport reads the word after the @ at a place in a run of text.
func readParsedImport(source string, run Span, at int) (found Import, isImport bool) {
	if before, _ := utf8.DecodeLastRuneInString(source[:at]); at > run.Start && !unicode.IsSpace(before) {
		return Import{}, false
	}
	word, _, _ := strings.Cut(parsedWord().FindString(source[at+1:run.End]), "#")
	name, after := CutPunctuation(word)
	found = Import{Span: Span{at + 1, at + 1 + len(name)}, Path: strings.ReplaceAll(name, `\ `, " ")}
	found.Word = found.Path + after
	if strings.Trim(after, ".,;:!?)]}") != "" {
		found.Trailing = after
	}
	return found, parsedStart().MatchString(name)
}

// CutPunctuation splits the word after an @ into the path that its writer meant, and the punctuation that follows.
func CutPunctuation(word string) (name, after string) {
	name = word
	if i := strings.IndexAny(word, "，。、；：！？）（"); i >= 0 {
		name = word[:i]
	}
	name = strings.TrimRight(name, closingMarks+"]}")
	return name, word[len(name):]
}

// outsideBackticks returns the stretches that no pair of backticks encloses.
func outsideBackticks(source string) []Span {
	var runs []Span
	for at := 0; ; {
		size := strings.IndexByte(source[at:], '`')
		if size < 0 {
			return append(runs, Span{at, len(source)})
		}
		runs, at = append(runs, Span{at, at + size}), pastBackticks(source, at+size)
	}
}

// pastBackticks returns the end of the stretch that the backticks at start open. Where the same
// number never comes again, fewer of them do, down to a single one that opens nothing.
func pastBackticks(source string, start int) int {
	const longest = 16 // bounds the searches that fail
	for count := longest; count > 0; count-- {
		ticks := strings.Repeat("`", count)
		if rest, opens := strings.CutPrefix(source[start:], ticks); opens {
			if i := strings.Index(rest, ticks); i >= 0 {
				return start + i + 2*count
			}
		}
	}
	return start + 1
}

// readRawImport reads the word after the @ at a place in source. The word may run on into backticks.
func readRawImport(source string, _ Span, at int) (found Import, isImport bool) {
	const space = " \t\r\n"
	if at > 0 && strings.IndexByte(space, source[at-1]) < 0 {
		return Import{}, false
	}
	word := source[at+1:]
	if end := strings.IndexAny(word, space); end >= 0 {
		word = word[:end]
	}
	found = Import{Span: Span{at + 1, at + 1 + len(word)}, Path: word, Word: word}
	return found, text.HasPrefix(word, ".", "/") || word != "" && text.IsLetter(word[0])
}

// outsideCode returns the stretches that are in no fenced block and between no backticks.
func outsideCode(source string) []Span {
	var runs []Span
	var open Fence
	at, isFenced := 0, false
	for line := range strings.Lines(source) {
		switch fence, isFence := ReadFence(line); {
		case isFenced:
			isFenced = !open.IsClosedBy(line)
		case isFence:
			open, isFenced = fence, true
		default:
			for _, run := range outsideBackticks(line) {
				runs = append(runs, Span{at + run.Start, at + run.End})
			}
		}
		at += len(line)
	}
	return runs
}

// readLooseImport reads the word after the @ at a place in a run of text. Only a word with a dot or a slash in it is a path.
func readLooseImport(source string, run Span, at int) (found Import, isImport bool) {
	before := strings.TrimPrefix(source[:at], text.BOM)
	if before != "" && !strings.ContainsAny(before[len(before)-1:], " \t\r\n([\"'") {
		return Import{}, false
	}
	word := source[at+1 : run.End]
	if end := strings.IndexAny(word, " \t\r\n"); end >= 0 {
		word = word[:end]
	}
	name := strings.TrimRight(word, closingMarks+"]}")
	return Import{Span: Span{at + 1, at + 1 + len(name)}, Path: name, Word: word}, strings.ContainsAny(name, "./")
}
