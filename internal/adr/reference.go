package adr

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"ctxjournal/internal/text"
	"ctxjournal/internal/words"
)

var (
	// A word and a number, and perhaps a title: ADR-0081, adr 81, ADR #81: Poll the table, [ADR-0081](0081-poll.md).
	numberReference = text.Pattern(`(?i)^\[?(?:([a-z]{1,12})[-_ .:#]*)?(\d{1,6})(?:\]\(.*\)|\]?(?:\.?$|[:.,]? +(.+)))`)
	recordWord      = text.Pattern(`(?i)^(?:m?adr|dr|decision|record)$`)
)

// IsNamedBy reports whether a reference names the record by its number or its file. Any words after a number must come from its title.
func (r Record) IsNamedBy(reference string) bool {
	reference = strings.Trim(reference, "\"'`“” ")
	if r.Path == "" || reference == "" {
		return false
	}
	name := path.Base(r.Path)
	if strings.HasSuffix("/"+r.Path, "/"+strings.TrimPrefix(reference, "./")) || r.Number >= 0 && strings.EqualFold(reference+path.Ext(name), name) {
		return true
	}
	parts := numberReference().FindStringSubmatch(reference)
	if parts == nil || atoi(parts[2]) != r.Number {
		return false
	}
	style, _ := parseName(name)
	switch word := parts[1]; {
	case word == "" && parts[2][0] != '0': // a bare number may be anything, unless it is padded as a record's is
		return false
	case word != "" && !recordWord().MatchString(word) && !strings.EqualFold(word, strings.TrimRight(style.prefix, "-_ ")):
		return false
	}
	known := words.Split(strings.ToLower(r.Title + " " + name))
	return !slices.ContainsFunc(words.Split(strings.ToLower(parts[3])), func(word string) bool { return !slices.Contains(known, word) })
}

// atoi reads digits that a pattern has matched. Too many give the highest number.
func atoi(digits string) int {
	number, _ := strconv.Atoi(digits)
	return number
}
