package markdown

import (
	"fmt"
	"path"
	"path/filepath"
	"strings"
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

// IsFile reports whether a file's name says that it is Markdown.
func IsFile(name string) bool {
	switch strings.ToLower(path.Ext(name)) {
	case ".md", ".mdc", ".mdx", ".markdown":
		return true
	}
	return false
}

// LinkTo writes a link. Label and RelativeLink make its parts safe.
func LinkTo(label, target string) string { return "[" + label + "](" + target + ")" }

// Links returns the links within a span of source, in the order of their targets.
// Unlike Pieces, it also finds an image in a link's label, a link in a comment, and the target of any HTML tag.
func Links(source string, within Span) []Piece {
	var links []Piece
	for _, piece := range piecesWith(source, within, linkTag) {
		switch piece.Kind {
		case Link:
			links = append(append(links, Links(source, piece.Label)...), piece)
		case Comment:
			links = append(links, Links(source, piece.withoutCommentMarks(source))...)
		}
	}
	return links
}

// withoutCommentMarks is the part of a comment that follows its last "<!--".
func (s Span) withoutCommentMarks(source string) Span {
	return Span{s.Start + strings.LastIndex(s.In(source), "<!--") + len("<!--"), s.End}
}

// Retarget rewrites the start of each link's target, outside code.
// change gets the target, and returns how many bytes of it to replace, and with what.
func Retarget(source string, change func(target string) (size int, replacement string)) string {
	if !strings.ContainsAny(source, "]<") {
		return source
	}
	var out strings.Builder
	done := 0
	for leaf := range Leaves(source, 0) {
		if leaf.Kind == Code {
			continue
		}
		for _, link := range Links(source, leaf.Span()) {
			size, replacement := change(link.In(source))
			out.WriteString(source[done:link.Start] + replacement)
			done = link.Start + size
		}
	}
	return out.String() + source[done:]
}
