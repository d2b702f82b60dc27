package markdown

import (
	"fmt"
	"path"
	"path/filepath"
	"strings"

	"ctxjournal/internal/text"
)

// RelativeLink is the target of a link in one file to another path. Only what would end
// the link or change its meaning is escaped, so that names in any script stay readable.
func RelativeLink(from, to string) string {
	if relative, err := filepath.Rel(path.Dir(from), to); err == nil {
		to = filepath.ToSlash(relative)
	}
	var out strings.Builder
	for _, c := range to {
		if strings.ContainsRune(" ()<>%#?`\\|:'\"", c) {
			fmt.Fprintf(&out, "%%%02X", c)
		} else {
			out.WriteRune(c)
		}
	}
	return out.String()
}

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
	for leaf := range Leaves(source, 0) {
		span := leaf.Span()
		for at := span.Start; at < span.End && leaf.Kind != Code; {
			lead := targetLead().FindStringIndex(source[at:span.End])
			if lead == nil {
				break
			}
			start := at + lead[0]
			at += lead[1]
			switch source[start] {
			case '`':
				at = max(at, start+codeSpanSize(source[start:span.End], at-start))
			case '\\':
			default:
				rest := source[at:span.End]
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
