package words

import (
	"strings"
	"unicode/utf8"

	"github.com/clipperhouse/uax29/v2/sentences"

	"ctxjournal/internal/text"
)

// abbreviation is the end of a word whose full stop ends no sentence, though a capital may follow: "e.g.", "z. B.", "vs."
var abbreviation = text.Pattern(`(?i)(?:^|[^\pL\pN'’])(?:\pL\. ?\pL|vs|cf|mr|mrs|dr|incl|approx)\.$`)

// isAbbreviation reports whether the full stop before an offset ends an abbreviation, or the first half of "z. B."
func isAbbreviation(line string, end int) bool {
	const longest = 12 // bytes
	before, after := line[max(0, end-longest):end], secondHalf().FindString(line[end:])
	return abbreviation().MatchString(before) || after != "" && abbreviation().MatchString(before+after)
}

// secondHalf is one letter and its full stop.
var secondHalf = text.Pattern(`^ \pL\.`)

// SentenceEnds lists the offset at which each sentence of one line ends, without the space after it.
// The boundaries are Unicode's (UAX #29), less those after an abbreviation or inside a word, as in "page?id=1".
func SentenceEnds(line string) []int {
	var ends []int
	for found := sentences.FromString(line); found.Next(); {
		sentence := strings.TrimRight(found.Value(), " ")
		end := found.Start() + len(sentence)
		isInWord := end == found.End() && sentence[len(sentence)-1] < utf8.RuneSelf
		if found.End() == len(line) || !isInWord && !isAbbreviation(line, end) {
			ends = append(ends, end)
		}
	}
	return ends
}
