package page

import (
	"strings"

	"ctxjournal/internal/markdown"
	"ctxjournal/internal/summary"
	"ctxjournal/internal/text"
)

var pointerLine = text.Pattern("^Full text: (?:`ctxjournal recall WORDS`, or )?search \\[.*\\]\\(.*\\)\\.\\s*$")

// PointerLead opens the line under Earlier that says where the full text is.
const PointerLead = "Full text: `ctxjournal recall WORDS`, or search"

// IsPointer reports whether b is the pointer, or the first line of one that a formatter has wrapped.
func IsPointer(b *Block) bool {
	return b.Kind == markdown.Paragraph && (pointerLine().MatchString(b.Text) || isWrappedPointer(b))
}

func isWrappedPointer(b *Block) bool {
	line := strings.TrimSpace(b.Text)
	return strings.Contains(line, "`") && strings.HasPrefix(PointerLead, line)
}

// IsSummaryLine reports whether b has the form of a line of the summary.
func IsSummaryLine(b *Block) bool {
	if b.Marker() == "" || !summary.IsLine("- "+b.Words()) {
		return false
	}
	return SizeOf(b.Text).Lines == 1 || b.IsPlainBullet() // wrapped, with nothing nested in it
}

// SummaryBlocks finds what ctxjournal wrote under Earlier: the pointer, the lines of a summary's form below it,
// and the heading if it has nothing else. After a merge there may be several of each.
func (p *Page) SummaryBlocks() map[*Block]bool {
	written := map[*Block]bool{}
	for i, s := range p.Sections {
		if !s.IsNamed(EarlierTitle) {
			continue
		}
		count, inPointer := 0, false
		for _, b := range s.Blocks {
			isWrapped := inPointer && b.Kind == markdown.Paragraph && b.Gap == ""
			inPointer = IsPointer(b) || isWrapped
			if inPointer || count > 0 && IsSummaryLine(b) {
				written[b], count = true, count+1
			}
			inPointer = inPointer && !strings.HasSuffix(strings.TrimSpace(b.Text), ").")
		}
		hasNothingElse := count == len(s.Blocks) && p.endOfSection(i) == i+1
		if count > 0 && hasNothingElse && strings.TrimSpace(s.Heading.Text) == "## "+EarlierTitle {
			written[s.Heading] = true
		}
	}
	return written
}

// EarlierTitle heads the summary of what was pruned.
const EarlierTitle = "Earlier"
