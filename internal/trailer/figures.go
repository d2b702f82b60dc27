package trailer

import (
	"strings"
	"unicode"

	"ctxjournal/internal/text"
)

var (
	// A quantity, with the little that stands around one in a list of specifications or a benchmark's output.
	quantity = text.Pattern(`(?i)\d[\d.,_]*\s*(?:[kmgtp]i?b?|b|bytes?|[kmg]bytes?|(?:kilo|mega|giga)bytes?|%|x|[mg]hz|mt/s|allocs?|allocations?|objects?)\b|\d[\d.,]*\s*%`)
	aside    = text.Pattern(`\([^()]*\)`)
)

// isMeasurement tells "16 GB DDR4" and "512MB -> 300MB (peak)" from a sentence that holds a quantity.
func isMeasurement(value string) bool {
	if len(value) > 200 || !text.HasDigit(value) {
		return false
	}
	if !strings.ContainsFunc(value, unicode.IsLetter) {
		return true
	}
	value = aside().ReplaceAllString(value, " ")
	first := quantity().FindStringIndex(value)
	if first == nil {
		return false
	}
	words := func(s string) int {
		return len(strings.FieldsFunc(s, func(c rune) bool { return !unicode.IsLetter(c) }))
	}
	before := value[:first[0]]
	opens := words(before) == 0 || words(before) == 1 && measureWord().MatchString(before)
	return opens && words(quantity().ReplaceAllString(value[first[0]:], " ")) <= 2
}

var measureWord = text.Pattern(`(?i)\b(?:about|approx|peak|max|min|total|rss|heap|from|under|over|before|after|used|free)\b`)

var (
	opensWithFigure = text.Pattern(`^\W*(?:O\(|\d[\d.,]*\W*(?:\(|/|%|→|->|$))`)
	changeWord      = text.Pattern(`(?i)→|->|=>|\bfrom \W?\d|\b(?:reduc|increas|decreas|improv|sav)(?:ed|es|tion|ement|ings)\b|\b(?:less|lower|smaller|down|unchanged|usage|peak|rss)\b`)
)

// isFigure is a looser isMeasurement, for text that is not certainly a trailer: "RSS down from 200 MB to 120 MB", "O(n) in the clients".
func isFigure(value string) bool {
	return isMeasurement(value) || opensWithFigure().MatchString(value) || isChangeOfQuantity(value)
}

func isChangeOfQuantity(value string) bool {
	return quantity().MatchString(value) && changeWord().MatchString(value)
}
