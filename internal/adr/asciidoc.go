package adr

import (
	"fmt"
	"strings"
	"unicode"

	"ctxjournal/internal/text"
)

var (
	adocHeading   = text.Pattern(`^(={1,6}) +(\S.*)$`)
	adocAttribute = text.Pattern(`^:[\w-]+:(?: |$)`)
	adocDelimiter = text.Pattern("^(?:-{4,}|\\.{4,}|/{4,}|\\+{4,}|```)$")
)

// placeAdoc finds the headings, attributes, comments and code among an AsciiDoc file's lines.
func placeAdoc(lines []line) {
	open := ""
	for i := range lines {
		l := &lines[i]
		words := strings.TrimRight(l.text, " \t")
		heading := adocHeading().FindStringSubmatch(words)
		switch {
		case open != "":
			l.place = inCode
			if words == open {
				open = ""
			}
		case adocDelimiter().MatchString(words):
			l.place, open = inCode, words
		case strings.HasPrefix(words, "//"):
			l.place = inCode
		case adocAttribute().MatchString(words):
			l.place = inFrontMatter
		case heading != nil:
			l.level, l.heading = len(heading[1]), heading[2]
		}
	}
}

var (
	// What AsciiDoc reads as markup wherever it stands: attributes, macros, references, list terms and typographic replacements.
	adocMarkup = text.Pattern(`[{\[\]|\\]|&#?\w+;|<<|\(\(|::|;;|--|[-=]>|<[-=]|\((?:C|R|TM)\)|\.\.\.|\+\+\+|\*\*\*| \+$`)
	// A line that opens with these is a paragraph's or a list's.
	adocProse     = text.Pattern(`^(?:[-*] )?[\pL\pN"(` + "`]")
	adocNotProse  = text.Pattern(`^(?:NOTE|TIP|IMPORTANT|WARNING|CAUTION): |^(?:\d+|\pL)\. |^` + "```")
	adocDirective = text.Pattern(`(?m)^(?:include|ifn?def|ifeval|endif)::`)
	plainCodeSpan = text.Pattern("`[\\pL\\pN][\\pL\\pN ./_-]*`")
	innerScore    = text.Pattern(`([\pL\pN])_([\pL\pN])`)
)

// isPlainAdoc reports whether AsciiDoc shows words as they are, simple code spans aside. A mark formats text only when it has a partner.
func isPlainAdoc(words string) bool {
	if adocMarkup().MatchString(words) {
		return false
	}
	words = plainCodeSpan().ReplaceAllStringFunc(innerScore().ReplaceAllString(words, "$1$2"), func(span string) string { return span[1 : len(span)-1] })
	for _, mark := range []string{"*", "_", "`", "#", "^", "~", "+"} {
		if strings.Count(strings.ReplaceAll(words, mark+mark, mark), mark) > 1 {
			return false
		}
	}
	return true
}

// adocInline makes one line safe as a title, a cell or the text of a link. If it has markup, its marks become character references.
func adocInline(words string) string {
	if isPlainAdoc(words) && adocProse().MatchString(words) && !adocNotProse().MatchString(words) {
		return words
	}
	var out strings.Builder
	previous, firstSpace := ' ', strings.IndexByte(words, ' ')
	for i, c := range words {
		opensOrDoubles := strings.ContainsRune("-./'", c) && (c == previous || i == 0)
		endsListNumber := c == '.' && i == firstSpace-1
		if opensOrDoubles || endsListNumber || strings.ContainsRune("{[]|\\&<>=:;*_`#^~+(", c) {
			fmt.Fprintf(&out, "&#%d;", c)
		} else {
			out.WriteRune(c)
		}
		previous = c
	}
	return out.String()
}

// adocBody keeps the plain paragraphs of a commit's body, and puts each run of others in a literal block.
func adocBody(body string) string {
	var blocks, literal []string
	flush := func() {
		if len(literal) > 0 {
			blocks, literal = append(blocks, literalBlock(strings.Join(literal, "\n\n"))), nil
		}
	}
	inFence := false
	for paragraph := range strings.SplitSeq(text.Visible(body), "\n\n") {
		paragraph = strings.TrimRightFunc(strings.TrimLeft(paragraph, "\n"), unicode.IsSpace)
		switch {
		case paragraph == "":
		case !inFence && isPlainParagraph(paragraph):
			flush()
			blocks = append(blocks, paragraph)
		default:
			literal = append(literal, paragraph)
			inFence = inFence != (strings.Count(paragraph, "```")%2 == 1)
		}
	}
	flush()
	return strings.Join(blocks, "\n\n")
}

func isPlainParagraph(paragraph string) bool {
	for line := range strings.SplitSeq(paragraph, "\n") {
		if !adocProse().MatchString(line) || adocNotProse().MatchString(line) || strings.HasSuffix(line, " +") {
			return false
		}
	}
	return isPlainAdoc(strings.ReplaceAll("\n"+paragraph, "\n* ", "\n"))
}

// literalBlock writes lines between delimiters that none of them matches. Directives run even there, so they are escaped.
func literalBlock(lines string) string {
	longest := 3
	for line := range strings.SplitSeq(lines, "\n") {
		line = strings.TrimRightFunc(line, unicode.IsSpace)
		if strings.Trim(line, ".") == "" {
			longest = max(longest, len(line))
		}
	}
	delimiter := strings.Repeat(".", longest+1)
	return delimiter + "\n" + adocDirective().ReplaceAllString(lines, `\$0`) + "\n" + delimiter
}
