package page

import (
	"ctxjournal/internal/config"
	"ctxjournal/internal/text"
)

// Size is how long a text is.
type Size struct{ Lines, Bytes int }

// SizeOf measures a text. An unfinished last line counts.
func SizeOf(content string) Size { return Size{Lines: text.CountLines(content), Bytes: len(content)} }

// SizeOfBlocks measures blocks, with the blank lines above them.
func SizeOfBlocks(blocks []*Block) Size {
	var size Size
	for _, b := range blocks {
		size = size.Plus(SizeOf(b.Gap)).Plus(SizeOf(b.Text))
	}
	return size
}

// Plus adds two sizes.
func (s Size) Plus(other Size) Size { return Size{s.Lines + other.Lines, s.Bytes + other.Bytes} }

// Minus takes one size from another.
func (s Size) Minus(other Size) Size { return Size{s.Lines - other.Lines, s.Bytes - other.Bytes} }

// Percent is a share of a size, rounded down.
func (s Size) Percent(n int) Size { return Size{s.Lines * n / 100, s.Bytes * n / 100} }

// AtMost limits both measures.
func (s Size) AtMost(limit Size) Size {
	return Size{min(s.Lines, limit.Lines), min(s.Bytes, limit.Bytes)}
}

// Fits reports whether both measures are within the limit.
func (s Size) Fits(limit Size) bool { return s.Lines <= limit.Lines && s.Bytes <= limit.Bytes }

// Budget is the size that the page of a memory may have.
func Budget(loc config.Location) Size { return Size{loc.MaxLines, loc.MaxBytes} }
