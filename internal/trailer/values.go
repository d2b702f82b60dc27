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
	return isMeasurement(value) || opensWithFigure().MatchString(value) || quantity().MatchString(value) && changeWord().MatchString(value)
}

// Placeholder stands for the lesson in the instructions that agents are given.
const Placeholder = "the lesson and its reason"

// The parts of a value that says that nothing was learned.
const (
	remark        = `(?: ?\([^()]*\)\.?|(?: ?[–—]| --? |[;.] ).*)`
	nothingWords  = `none|nothing|not applicable|no changes?|no (?:new |durable |notable )*(?:lessons?|memory|memories|learnings?|entry|entries)`
	nothingDetail = ` (?:new|notable|durable|learned|needed|required|necessary|here|changes?|updates?|added|recorded|this time|` +
		`(?:for|from|in) this (?:commit|change|pr|task)|(?:to|worth) (?:add|note|noting|record|remember|save|report)(?:ing)?)`
)

var (
	none           = text.Pattern(`(?i)^[(_*\[]*(?:none|n/a)(?:[.)_*\]]*|` + remark + `|[,:](?: [\w-]+){1,3}\.?|[,:] (?:just|only|purely|routine|trivial) .*)$`)
	nothingLearned = text.Pattern(`(?i)^[(_*\[]*(?:` + nothingWords + `)(?:` + nothingDetail + `)*(?:[.)_*\]]*|` + remark + `)$`)
	standIn        = text.Pattern(`(?i)^[<(_*\["]*(?:nil|null|na|text|lesson|n\.a|no|tbd|todo|skip|skipped|unchanged|` + Placeholder + `)[>.)_*\]"]*$|^<[\w ]+>\.?$`)
)

// isNone reports whether a value says that the commit is to have no entry.
func isNone(value string) bool { return mayBeFiller(value) && none().MatchString(value) }

// IsFiller reports whether a value holds no lesson: it says that there is none, is a placeholder, or has no words.
func IsFiller(value string) bool {
	if !hasWords(value) {
		return true
	}
	value = strings.Trim(value, "`\"'")
	return mayBeFiller(value) && (isNone(value) || nothingLearned().MatchString(value) || standIn().MatchString(value))
}

// mayBeFiller is a quick test, which spares most lessons the patterns.
func mayBeFiller(value string) bool {
	opening := strings.ToLower(strings.TrimLeft(value, `(_*["`))
	return text.HasPrefix(opening, "<", "n", "tbd", "todo", "skip", "unchanged", "text", "lesson", Placeholder)
}

func hasWords(value string) bool {
	return strings.ContainsFunc(value, func(c rune) bool { return unicode.In(c, unicode.L, unicode.N, unicode.So) })
}
