package markdown

import (
	"iter"
	"strings"

	"ctxjournal/internal/text"
)

// LeavesAsMeant is Leaves for a reader of the raw text, who sees where a block of code ends even if its fences are wrong.
// A closing fence may have words after it, one block may hold another, and a block that is never closed ends at the next section.
func LeavesAsMeant(source string, from int) iter.Seq[Leaf] {
	mended, cuts := mendFences(source, from)
	return func(yield func(Leaf) bool) {
		start := from
		for _, end := range append(cuts, len(source)) {
			for leaf := range Leaves(mended[:end], start) {
				if !yield(leaf) {
					return
				}
			}
			start = end
		}
	}
}

// fenceLine is a line with a fence, and how it stands among the lines around it.
type fenceLine struct {
	Fence
	Span // from the mark to the end of the line

	column                  int
	opensItem               bool // it follows a list's mark
	afterBlank, beforeBlank bool
	closedBy                int // the index of the fence that closes the block which this one opens, or 0
	neverClosed             bool
}

// mendFences blanks what would mislead the parser, so that every offset stays the same.
// It also lists, in order, the places where the blocks that are never closed end.
func mendFences(source string, from int) (mended string, cuts []int) {
	fences := fenceLines(source, from)
	pairFences(fences)
	var blanks []Span
	for i := 0; i < len(fences); i++ {
		switch opener := fences[i]; {
		case opener.neverClosed:
			cuts = append(cuts, endOfUnclosed(source, opener, fences[i+1:]))
			if i+1 < len(fences) && fences[i+1].isStrayEnd() {
				blanks = append(blanks, fences[i+1].Span)
			}
		case opener.closedBy > 0:
			for _, inner := range fences[i+1 : opener.closedBy] {
				if inner.canClose(opener) {
					blanks = append(blanks, inner.Span)
				}
			}
			i = opener.closedBy
			if closer := fences[i]; closer.Info != "" {
				blanks = append(blanks, Span{closer.Start + len(closer.Mark), closer.End})
			}
		}
	}
	return withBlanks(source, blanks), cuts
}

func fenceLines(source string, from int) []fenceLine {
	var fences []fenceLine
	at, afterBlank := from, true
	for line := range strings.Lines(source[from:]) {
		words := strings.TrimLeft(line, " \t")
		if rest := strings.TrimLeft(words, " -*+.)0123456789"); text.HasPrefix(rest, "```", "~~~") {
			column := len(line) - len(rest)
			next, _, _ := strings.Cut(source[at+len(line):], "\n")
			if fence, isFence := ReadFence(rest); isFence && len(listLead().FindString(words)) == len(words)-len(rest) {
				fences = append(fences, fenceLine{
					Fence: fence, Span: Span{at + column, at + len(strings.TrimRight(line, "\r\n"))},
					column: column, opensItem: rest != words, afterBlank: afterBlank, beforeBlank: strings.TrimSpace(next) == "",
				})
			}
		}
		at, afterBlank = at+len(line), strings.TrimSpace(words) == ""
	}
	return fences
}

// pairFences finds the fence that closes each block.
func pairFences(fences []fenceLine) {
	var open []*fenceLine
	for i := range fences {
		line, last := &fences[i], len(open)-1
		switch {
		case last >= 0 && !line.canClose(*open[last]):
		case last < 0 || line.opensInside(*open[last], fences[i+1:]):
			open = append(open, line)
		default:
			open[last].closedBy, open = i, open[:last]
		}
	}
	for _, opener := range open {
		opener.neverClosed = true
	}
}

// canClose reports whether a fence has the marks and the place that it takes to close another's block.
func (f fenceLine) canClose(opener fenceLine) bool {
	return strings.HasPrefix(f.Mark, opener.Mark) && f.column < opener.column+4 && !f.opensItem
}

// opensInside reports whether a fence that could close a block opens another. Writers put no blank line between a fence and its code.
func (f fenceLine) opensInside(outer fenceLine, later []fenceLine) bool {
	if f.Info != "" {
		return !f.looksLikeEnd()
	}
	enclosesCode := !f.beforeBlank && len(later) > 0 && later[0].Info == "" && later[0].looksLikeEnd()
	return enclosesCode && (f.afterBlank || outer.holdsMarkdown())
}

func (f fenceLine) looksLikeEnd() bool { return f.beforeBlank && !f.afterBlank }

// isStrayEnd reports whether a fence was meant to close a block, though its marks are not those of the opening one.
func (f fenceLine) isStrayEnd() bool { return f.Info == "" && f.closedBy == 0 && f.looksLikeEnd() }

func (f fenceLine) holdsMarkdown() bool {
	return strings.EqualFold(f.Info, "md") || text.HasPrefix(strings.ToLower(f.Info), "markdown")
}

var sectionStart = text.Pattern(`\n\r?\n#{2,6} `)

// endOfUnclosed is where a block that is never closed ends: at the next heading or fence. A sample of Markdown has headings of its own.
func endOfUnclosed(source string, opener fenceLine, later []fenceLine) int {
	end := len(source)
	if len(later) > 0 {
		end = later[0].Start - later[0].column
	}
	if heading := sectionStart().FindStringIndex(source[opener.End:end]); heading != nil && !opener.holdsMarkdown() {
		return opener.End + heading[0] + 1
	}
	return end
}

func withBlanks(source string, blanks []Span) string {
	if len(blanks) == 0 {
		return source
	}
	mended := []byte(source)
	for _, blank := range blanks {
		copy(mended[blank.Start:], strings.Repeat(" ", blank.End-blank.Start))
	}
	return string(mended)
}
