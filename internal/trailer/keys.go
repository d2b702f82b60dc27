package trailer

import (
	"strings"
	"unicode"

	"ctxjournal/internal/text"
)

// ownKeys is indexed by Kind.
var ownKeys = [...]string{Memory: "Memory", Pinned: "Memory-Pinned", Decision: "Decision", Replaces: "Memory-Replaces"}

// lookUp returns a trailer without text for a key of the journal's, in any letter case.
func lookUp(key string, extraKeys []string) (Trailer, bool) {
	for kind, own := range ownKeys {
		if len(key) == len(own) && strings.EqualFold(key, own) {
			return Trailer{Kind: Kind(kind), Key: own}, true
		}
	}
	for _, extra := range extraKeys {
		if key != "" && strings.EqualFold(key, extra) {
			return Trailer{Kind: Memory, Key: extra, Extra: true}, true
		}
	}
	return Trailer{}, false
}

func isKeyByte(c byte) bool {
	return c >= 'a' && c <= 'z' || c >= 'A' && c <= 'Z' || c >= '0' && c <= '9' || c == '-' || c == '_'
}

func isLower(key string) bool { return key[0] >= 'a' && key[0] <= 'z' }

// cutKey splits a line of the form "Key: value". Only the journal's keys may do without the space.
func cutKey(line string, extraKeys []string) (key, value string, found bool) {
	end := 0
	for end < len(line) && isKeyByte(line[end]) {
		end++
	}
	key = line[:end]
	value, found = strings.CutPrefix(strings.TrimLeft(line[end:], " \t"), ":")
	if !found || key == "" || key[0] == '-' {
		return "", "", false
	}
	if value != "" && value[0] != ' ' && value[0] != '\t' {
		if _, known := lookUp(key, extraKeys); !known || isLower(key) || value[0] == ':' {
			return "", "", false
		}
	}
	return key, value, true
}

// isBookkeepingKey knows the keys that name people, tickets and tools, where "Note" or "Trade-off" open prose.
func isBookkeepingKey(key string) bool {
	key = strings.ToLower(key)
	if dash := strings.LastIndexByte(key, '-'); dash > 0 {
		switch key[dash+1:] {
		case "by", "to", "id", "on", "with", "url", "session", "revid", "link", "checks":
			return true
		}
	}
	switch key {
	case "fixes", "closes", "resolves", "refs", "ref", "cc", "see-also", "reviewers":
		return true
	}
	return false
}

var (
	// A quantity, with the little that stands around one in a list of specifications or a benchmark's output.
	quantity = text.Pattern(`(?i)\d[\d.,_]*\s*(?:[kmgtp]i?b?|b|bytes?|[kmg]bytes?|(?:kilo|mega|giga)bytes?|%|x|[mg]hz|mt/s|allocs?|allocations?|objects?)\b|\d[\d.,]*\s*%`)
	aside    = text.Pattern(`\([^()]*\)`)
)

// isMeasurement tells "16 GB DDR4" and "512MB -> 300MB (peak)" from a sentence that holds a quantity.
func isMeasurement(value string) bool {
	if len(value) > 200 || !strings.ContainsAny(value, "0123456789") {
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

// isNone reports whether a value says that there is nothing to remember.
func isNone(value string) bool {
	value = strings.Trim(value, ".()")
	return strings.EqualFold(value, "none") || strings.EqualFold(value, "n/a")
}
