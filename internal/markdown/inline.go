package markdown

import (
	"strings"

	"ctxjournal/internal/text"
)

// Inline makes one clean line of someone's words safe as the text of a bullet, heading or paragraph. It opens no block,
// HTML or image, holds no live @import, and means the same to MDX, and after Prettier or markdownlint.
// A word that one of those would misread goes in a code span. Code spans, links and plain emphasis keep working.
// A line that has passed through it may pass again, as a repaired bullet does.
func Inline(line string) string { return defuseOpening(protect(line, allLinks)) }

// Label is Inline for the text between a link's brackets.
func Label(line string) string { return protect(line, noLinks) }

// linkRule says which of the author's links stay links.
type linkRule int

const (
	allLinks linkRule = iota
	webLinks          // a relative one leads nowhere from another folder, and that stops a site's build
	noLinks           // nor may a bracket stand bare
)

// strayBacktick is an entity, since some loaders pair backticks across a whole file and ignore escapes.
const strayBacktick = "&#96;"

// protect keeps the markup that the author meant, and guards the words around it.
func protect(line string, links linkRule) string {
	if !strings.ContainsAny(line, "`<@{*_[]\\") && !mayHoldAddress(line) {
		return line
	}
	var out strings.Builder
	plain := 0
	for at := 0; at < len(line); {
		kept, size := meantMarkup(line, at, links)
		if kept != "" {
			out.WriteString(guardWords(line, Span{plain, at}, links) + kept)
			plain = at + size
		}
		at += size
	}
	return EndAddresses(out.String() + guardWords(line, Span{plain, len(line)}, links))
}

var (
	// plainEmphasis is bold words, or several in italics. One word between single stars may be a glob.
	plainEmphasis = text.Pattern(`^(?:\*\*\pL[\pL\pN ,'’-]*[\pL\pN][.:!]?\*\*|\*\pL[\pL,'’-]*(?: [\pL,'’-]*\pL)+\*)`)
	plainLink     = text.Pattern("^\\[([^\\[\\]]+)\\]\\((https?://[^\\s<>()`\\\\]+|[^\\s<>()`\\\\:]+)\\)")
)

// meantMarkup returns the safe form of the code span, link or emphasis that starts at a place in line, or "".
// size is how far to read on.
func meantMarkup(line string, at int, links linkRule) (safe string, size int) {
	rest := line[at:]
	switch rest[0] {
	case '\\':
		if strings.HasPrefix(rest, "\\`") {
			return strayBacktick, 2
		}
		return "", 2
	case '`':
		ticks := len(rest) - len(strings.TrimLeft(rest, "`"))
		if size := codeSpanSize(rest, ticks); size > 0 {
			return rest[:size], size
		}
		return strings.Repeat(strayBacktick, ticks), ticks
	case '*':
		if found := plainEmphasis().FindString(rest); found != "" && standsAlone(line, Span{at, at + len(found)}) {
			return found, len(found)
		}
	case '[':
		link := plainLink().FindStringSubmatch(rest[:min(len(rest), longestPiece)])
		if link == nil {
			break
		}
		whole, label, target := link[0], link[1], link[2]
		if links.allows(target) && standsAlone(line, Span{at, at + len(whole)}) && strings.Count(label, "`")%2 == 0 {
			return LinkTo(Label(label), target), len(whole)
		}
	}
	return "", 1
}

func (r linkRule) allows(target string) bool {
	isAllowedKind := r == allLinks || r == webLinks && strings.Contains(target, "://")
	return isAllowedKind && !hasBrokenAddress(target)
}

// standsAlone reports whether a span of line is no part of a longer word, as the link in `handlers[name](event)` is.
func standsAlone(line string, s Span) bool {
	before, after := strings.TrimRight(line[:s.Start], openingMarks), strings.TrimLeft(line[s.End:], closingMarks)
	startsWord := before == "" || isWordBreak(before[len(before)-1])
	return startsWord && (after == "" || isWordBreak(after[0]))
}

func isWordBreak(c byte) bool { return c == ' ' || c > '~' }

// blockOpening is the start of a heading, list, quotation, rule, fence, table rule, link definition, formula or directive.
var blockOpening = text.Pattern(`^(?:#|[-+](?: |$)|>|~~~|[-=+|: ]+$|\[.*\]:|\$\$|::)`)

// defuseOpening keeps the start of a line from making it anything but a paragraph.
func defuseOpening(line string) string {
	first, _, _ := strings.Cut(line, " ")
	number := strings.TrimLeft(first, "0123456789")
	switch {
	case line == "":
	case first == "import", first == "export": // MDX runs such a paragraph as JavaScript
		return "`" + first + "`" + line[len(first):]
	case number != first && (number == "." || number == ")"):
		return first[:len(first)-1] + `\` + line[len(first)-1:]
	case isPunctuation(line[0]) && blockOpening().MatchString(line):
		return `\` + line
	}
	return line
}

// codeSpanSize is the length of the span that s opens with this many backticks, or 0 if it never closes.
func codeSpanSize(s string, ticks int) int {
	for at := ticks; ; {
		next := strings.IndexByte(s[at:], '`')
		if next < 0 {
			return 0
		}
		start := at + next
		at = len(s) - len(strings.TrimLeft(s[start:], "`"))
		if at-start == ticks {
			return at
		}
	}
}

// isPunctuation reports whether a backslash escapes c.
func isPunctuation(c byte) bool {
	return strings.IndexByte("!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~", c) >= 0
}

// Unescape drops each backslash that escapes punctuation.
func Unescape(s string) string {
	if !strings.Contains(s, `\`) {
		return s
	}
	var out strings.Builder
	for i := 0; i < len(s); i++ {
		if s[i] == '\\' && i+1 < len(s) && isPunctuation(s[i+1]) {
			i++
		}
		out.WriteByte(s[i])
	}
	return out.String()
}
