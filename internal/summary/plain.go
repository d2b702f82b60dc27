package summary

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"ctxjournal/internal/dates"
	"ctxjournal/internal/markdown"
	"ctxjournal/internal/text"
)

// maxRead is how many bytes of a note are read. A clause that goes on past them is not quoted.
const maxRead = 1000

// codeMark stands for a code span. It is a control character, which text.Clean leaves in nobody's words.
const codeMark = "\x01"

// plainText is a note as it reads: on one line, and without link targets, emphasis or the date that it opens with.
// Its code spans are set aside, so that their punctuation ends nothing.
type plainText struct {
	words      string
	code       []string // what each codeMark stands for
	isCutShort bool     // the note goes on past maxRead
}

// Emphasis, as distinct from the marks in a glob or a name.
var (
	starred     = text.Pattern(`(^|[^\w/*\\])\*{1,3}([^\s*/.](?:[^*]*[^\s*/\\])?)\*{1,3}`)
	underscored = text.Pattern(`(^|\s)_([^\s_](?:[^_]*[^\s_])?)_($|[\s.,;:)])`)
)

func readPlain(source string) plainText {
	p := plainText{isCutShort: len(source) > maxRead}
	p.words = p.withoutLinks(text.Clean(source[:min(len(source), maxRead)]))
	for previous := ""; p.words != previous && strings.Contains(p.words, "*"); { // italics may lie inside bold
		previous, p.words = p.words, starred().ReplaceAllString(p.words, "$1$2")
	}
	if strings.Count(p.words, "_") > 1 {
		p.words = underscored().ReplaceAllString(p.words, "$1$2$3")
	}
	p.words = withoutLeadingDate(strings.TrimSpace(p.words))
	return p
}

// withoutLinks replaces each link by its label, and each code span by codeMark. It drops a comment at either end.
func (p *plainText) withoutLinks(source string) string {
	var out strings.Builder
	done := 0
	replace := func(start, end int, with string) {
		out.WriteString(source[done:start] + with)
		done = end
	}
	for _, piece := range markdown.Pieces(source, markdown.Span{End: len(source)}) {
		before, after := source[:piece.Start], source[piece.End:]
		switch piece.Kind {
		case markdown.CodeSpan:
			ticks := len(after) - len(strings.TrimLeft(after, "`"))
			p.code = append(p.code, source[piece.Start-ticks:piece.End+ticks])
			replace(piece.Start-ticks, piece.End+ticks, codeMark)
		case markdown.Link:
			opening, closing := piece.Label.Start-len("["), strings.IndexByte(after, ')')
			isIndexing := opening > 0 && text.IsAlphanumeric(source[opening-1])              // as in handlers[name](event)
			isInline := opening >= done && strings.HasPrefix(source[piece.Label.End:], "](") // not a definition, or HTML
			if isInline && !isIndexing {
				replace(opening, piece.End+closing+1, p.withoutLinks(piece.Label.In(source)))
			}
		case markdown.Comment:
			if before == "" || after == "" {
				replace(piece.Start, piece.End, "")
			}
		case markdown.Words:
		}
	}
	return out.String() + source[done:]
}

// leadingDate is what may be a date at the start of a note, with the brackets around it and the mark that follows it.
var leadingDate = text.Pattern(`^[\[(（【]?(\d{4}[-/.年]\d\d?[-/.月]\d\d?日?|\pL{3,9}\.? \d\d?,? \d{4}|\d\d? \pL{3,9} \d{4})[\])）】]?(?: ?[:：] ?| [-–—|] | )`)

// withoutLeadingDate drops a date that only says when a note was written. One that opens a sentence stays.
func withoutLeadingDate(s string) string {
	if !text.HasDigit(s[:min(len(s), len("September 1"))]) {
		return s
	}
	found := leadingDate().FindStringSubmatch(s)
	if found == nil || found[0] == s {
		return s
	}
	rest := s[len(found[0]):]
	next, _ := utf8.DecodeRuneInString(rest)
	opensSentence := found[0] == found[1]+" " && !unicode.IsUpper(next) && next != '['
	if _, isDate := dates.Only(found[1]); !isDate || opensSentence {
		return s
	}
	return rest
}

// upTo is the text before an offset, with its code spans, and without the mark that ends it.
func (p plainText) upTo(end int) string {
	words := strings.TrimRight(p.words[:end], " :：;；,，。")
	if !strings.HasSuffix(words, "..") {
		words = strings.TrimSuffix(words, ".")
	}
	for _, span := range p.code {
		words = strings.Replace(words, codeMark, span, 1)
	}
	return words
}

func (p plainText) whole() string { return p.upTo(len(p.words)) }
