package markdown

import (
	"regexp"
	"strings"

	"ctxjournal/internal/text"
)

// PieceKind is what a stretch of inline text is.
type PieceKind int

// The kinds of piece.
const (
	Words    PieceKind = iota
	CodeSpan           // without its backticks
	Link               // the destination of a link, an image, a link definition or an HTML attribute
	Comment
)

// Piece is a stretch of inline text. goldmark keeps no positions for link destinations, and a fix needs them.
type Piece struct {
	Kind PieceKind
	Span
	Label Span // of a link
}

// longestPiece bounds the search for a closing mark, so that unclosed ones cost linear time.
const longestPiece = 1024

var (
	definition = text.Pattern(`^\[([^\]^][^\]]*)\]:[ \t]*(?:<([^>\n]+)>|(\S+))[ \t]*(?:["'(].*)?\r?(?:\n|$)`)
	// commonTag is a tag of the HTML that documents use. Any other is more likely a placeholder, as in src/<name>/.
	commonTag  = text.Pattern(`^(?i)</?(?:a|b|br|code|details|div|em|i|img|li|p|source|strong|sub|summary|sup|td|th|tr)(?:\s[^<>]*)?/?>`)
	linkTag    = text.Pattern(`^<[A-Za-z]+\s[^<>]*>`)
	htmlTarget = text.Pattern(`\s(?:href|src)=["']([^"']+)`)
)

// Pieces splits the inline text within a span of source.
func Pieces(source string, within Span) []Piece { return piecesWith(source, within, commonTag) }

// piecesWith is Pieces, with the pattern of what counts as an HTML tag.
func piecesWith(source string, within Span, tags func() *regexp.Regexp) []Piece {
	var pieces []Piece
	source = source[:within.End]
	plain := within.Start
	for at := plain; at < len(source); {
		next := strings.IndexAny(source[at:], "`[<\\")
		if next < 0 {
			break
		}
		at += next
		piece, end := readPiece(source, at, within.Start, tags)
		if piece.End > 0 {
			pieces, plain = append(pieces, Piece{Span: Span{plain, at}}, piece), end
		}
		at = end
	}
	return append(pieces, Piece{Span: Span{plain, len(source)}})
}

// readPiece returns the piece that starts at a mark, or the zero one, and where to read on. The text starts at first.
func readPiece(source string, at, first int, tags func() *regexp.Regexp) (piece Piece, end int) {
	rest := source[at:min(len(source), at+longestPiece)]
	switch rest[0] {
	case '\\':
		return piece, at + 2
	case '`':
		ticks := len(rest) - len(strings.TrimLeft(rest, "`"))
		if size := codeSpanSize(rest, ticks); size > 0 {
			return Piece{Kind: CodeSpan, Span: Span{at + ticks, at + size - ticks}}, at + size
		}
		return piece, at + ticks
	case '<':
		return readHTML(source, at, rest, tags)
	}
	before := strings.TrimRight(source[first:at], " ")
	startsLine := at == first || strings.HasSuffix(before, "\n")
	if startsLine && strings.Contains(rest, "]:") {
		if m := definition().FindStringSubmatchIndex(rest); m != nil {
			return Piece{Kind: Link, Span: Span{at + max(m[4], m[6]), at + max(m[5], m[7])}, Label: Span{at + m[2], at + m[3]}}, at + m[1]
		}
	}
	label := closer(rest, '[', ']')
	if label < 0 || !strings.HasPrefix(rest[label+1:], "(") {
		return piece, at + 1
	}
	size := closer(rest[label+1:], '(', ')')
	if size < 0 {
		return piece, at + 1
	}
	inside := Span{at + label + 2, at + label + 1 + size}
	return Piece{Kind: Link, Span: destination(source, inside), Label: Span{at + 1, at + label}}, inside.End + 1
}

func readHTML(source string, at int, rest string, tags func() *regexp.Regexp) (piece Piece, end int) {
	if strings.HasPrefix(rest, "<!--") {
		end = len(source)
		if size := strings.Index(source[at:], "-->"); size >= 0 {
			end = at + size + len("-->")
		}
		return Piece{Kind: Comment, Span: Span{at, end}}, end
	}
	tag := tags().FindString(rest)
	if tag == "" {
		return piece, at + 1
	}
	if m := htmlTarget().FindStringSubmatchIndex(tag); m != nil {
		return Piece{Kind: Link, Span: Span{at + m[2], at + m[3]}}, at + len(tag)
	}
	return Piece{Span: Span{at + len(tag), at + len(tag)}}, at + len(tag)
}

// closer finds the bracket that closes the one that s starts with, or gives -1.
func closer(s string, opening, closing byte) int {
	const deepest = 8
	for i, depth := 0, 0; i < len(s) && depth < deepest; i++ {
		switch s[i] {
		case '\\':
			i++
		case opening:
			depth++
		case closing:
			depth--
			if depth == 0 {
				return i
			}
		}
	}
	return -1
}

// destination is the target between a link's parentheses, without angle brackets or a title.
// Unlike CommonMark it allows spaces, as people write them.
func destination(source string, inside Span) Span {
	s := strings.TrimLeft(inside.In(source), " \t\r\n")
	start := inside.End - len(s)
	if size := strings.IndexByte(s, '>'); size > 0 && s[0] == '<' {
		return Span{start + 1, start + size}
	}
	for _, title := range []string{` "`, ` '`, ` (`, "\n"} {
		s, _, _ = strings.Cut(s, title)
	}
	return Span{start, start + len(strings.TrimRight(s, " \t\r"))}
}
