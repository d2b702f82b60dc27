package markdown

import (
	"strings"

	"github.com/yuin/goldmark/ast"
	gmtext "github.com/yuin/goldmark/text"

	"ctxjournal/internal/text"
)

// targetLead is a code span's opening, or what stands before the target of a link, an image, a definition or an HTML tag.
var targetLead = text.Pattern("`+|\\\\.|\\]\\( *<?|(?m:^ {0,3}\\[[^\\]^]+\\]: +<?)|<(?:a|img|source|video) [^<>]*?\\b(?:href|src)=[\"']")

// Retarget rewrites the start of each link's target, outside code. change gets the text from there
// to the end of the line, and returns how many bytes of it to replace, and with what.
func Retarget(source string, change func(target string) (size int, replacement string)) string {
	if !strings.ContainsAny(source, "]<") {
		return source
	}
	var out strings.Builder
	done := 0
	for _, span := range proseSpans(source) {
		for at := span[0]; at < span[1]; {
			lead := targetLead().FindStringIndex(source[at:span[1]])
			if lead == nil {
				break
			}
			start := at + lead[0]
			at += lead[1]
			switch source[start] {
			case '`':
				at = max(at, start+codeSpanSize(source[start:span[1]], at-start))
			case '\\':
			default:
				rest := source[at:span[1]]
				if end := strings.IndexAny(rest, "\r\n"); end >= 0 {
					rest = rest[:end]
				}
				size, replacement := change(rest)
				out.WriteString(source[done:at] + replacement)
				at += size
				done = at
			}
		}
	}
	return out.String() + source[done:]
}

// proseSpans lists the byte ranges of the paragraphs, headings and HTML in a document, however deeply nested.
func proseSpans(source string) [][2]int {
	var spans [][2]int
	_ = ast.Walk(blockParser().Parse(gmtext.NewReader([]byte(source))), func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering || node.Type() != ast.TypeBlock || node.Kind() == ast.KindCodeBlock || node.Kind() == ast.KindFencedCodeBlock {
			return ast.WalkContinue, nil
		}
		if lines := node.Lines(); lines.Len() > 0 {
			spans = append(spans, [2]int{lines.At(0).Start, lines.At(lines.Len() - 1).Stop})
		}
		return ast.WalkContinue, nil
	})
	return spans
}
