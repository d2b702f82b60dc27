package page

import (
	"strings"
	"unicode"

	"ctxjournal/internal/dates"
	"ctxjournal/internal/markdown"
	"ctxjournal/internal/text"
)

var (
	linkTail  = text.Pattern(`\]\([^()]*\)`)
	dateFirst = text.Pattern(`^[^\pL\pN]*(?:\d[.)] +[^\pL\pN]*|\[[xX]\] [^\pL\pN]*)?(?:\pN|(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\pL*\.? \d)`)
	dateLast  = text.Pattern(`(?:[(\[（][^()\[\]（）]{8,30}[)\]）]| [—–-] [^—–()]{8,20})[.。*_]*$`)
)

func firstLine(b *Block) string {
	line, _, _ := strings.Cut(b.Text, "\n")
	if strings.Contains(line, "](") {
		line = linkTail().ReplaceAllString(line, "]")
	}
	return strings.TrimSpace(line)
}

func isDateLine(b *Block) bool {
	_, only := dates.Only(firstLine(b))
	return only
}

func opensWithDate(b *Block) bool { return leadingDay(firstLine(b)) != "" }

// statedDay is the date that an item or a line opens with, or ends with in brackets or after a dash.
// One in the middle of a sentence ("the key expires on 2026-03-01") says nothing of its age.
func statedDay(b *Block) string {
	if b.Kind != markdown.Item && b.Kind != markdown.Paragraph {
		return ""
	}
	if b.FoldedDay != "" {
		return b.FoldedDay
	}
	if IsRow(b) {
		return rowDay(b)
	}
	line := firstLine(b)
	day := leadingDay(line)
	if end := line[max(0, len(line)-64):]; day == "" && strings.Contains(end, "20") {
		day, _ = dates.Only(dateLast().FindString(end))
	}
	return day
}

// leadingDay reads the date that a line opens with.
func leadingDay(line string) string {
	const reach = 40
	opening := line[:min(len(line), reach)]
	if !dateFirst().MatchString(opening) {
		return ""
	}
	day, rest, found := dates.Cut(opening)
	if !found { // a second date may follow the first
		opening = opening[:min(len(opening), reach/2)]
		day, rest, _ = dates.Cut(opening)
	}
	before := 0
	for before < len(rest) && rest[before] == opening[before] {
		before++
	}
	if strings.ContainsFunc(strings.Replace(strings.ToLower(opening[:before]), "[x]", "", 1), unicode.IsLetter) {
		return ""
	}
	return day
}

// rowDay is the date in the first short cell that opens with one.
func rowDay(b *Block) string {
	for cell := range strings.SplitSeq(firstLine(b), "|") {
		if cell := strings.TrimSpace(cell); len(cell) <= 40 {
			if day := leadingDay(cell); day != "" {
				return day
			}
		}
	}
	return ""
}
