package page

import "strings"

// Size is how long a text is.
type Size struct{ Lines, Bytes int }

func SizeOf(content string) Size {
	size := Size{Lines: strings.Count(content, "\n"), Bytes: len(content)}
	if content != "" && !strings.HasSuffix(content, "\n") {
		size.Lines++
	}
	return size
}

func SizeOfBlocks(blocks []*Block) Size {
	var size Size
	for _, b := range blocks {
		size = size.Plus(SizeOf(b.Gap)).Plus(SizeOf(b.Text))
	}
	return size
}

func (s Size) Plus(other Size) Size { return Size{s.Lines + other.Lines, s.Bytes + other.Bytes} }

func (s Size) Minus(other Size) Size { return Size{s.Lines - other.Lines, s.Bytes - other.Bytes} }

func (s Size) Percent(n int) Size { return Size{s.Lines * n / 100, s.Bytes * n / 100} }

func (s Size) AtMost(limit Size) Size {
	return Size{min(s.Lines, limit.Lines), min(s.Bytes, limit.Bytes)}
}

// Fits reports whether both measures are within the limit.
func (s Size) Fits(limit Size) bool { return s.Lines <= limit.Lines && s.Bytes <= limit.Bytes }
