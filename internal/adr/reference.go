package adr

import (
	"path"
	"strconv"
	"strings"

	"ctxjournal/internal/text"
)

var (
	// A word and a number, and perhaps a title: ADR-0081, adr 81, ADR #81: Poll the table, [ADR-0081](0081-poll.md).
	numberReference = text.Pattern(`(?i)^\[?(?:([a-z]{1,12})[-_ .:#]*)?(\d{1,6})(?:\]\(.*\)|\]?(?:\.?$|[:.,]? +(.+)))`)
	recordWord      = text.Pattern(`(?i)^(?:m?adr|dr|decision|record)$`)
)

// IsNamedBy reports whether words name the record by its number or its file. Any words after a number must come from its title.
func (r Record) IsNamedBy(words string) bool {
	words = strings.Trim(words, "\"'`“” ")
	if r.Path == "" || words == "" {
		return false
	}
	name := path.Base(r.Path)
	if strings.HasSuffix("/"+r.Path, "/"+strings.TrimPrefix(words, "./")) || r.Number >= 0 && strings.EqualFold(words+path.Ext(name), name) {
		return true
	}
	parts := numberReference().FindStringSubmatch(words)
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
	known := "-" + strings.Join(wordsOf(strings.ToLower(r.Title+" "+name)), "-") + "-"
	for _, word := range wordsOf(strings.ToLower(parts[3])) {
		if !strings.Contains(known, "-"+word+"-") {
			return false
		}
	}
	return true
}

// At describes a record that is known only by its file and its title.
func At(file, title string) Record {
	return Record{Path: file, Title: title, Number: numberIn(path.Base(file))}
}

// atoi reads digits that a pattern has matched. Too many give the highest number.
func atoi(digits string) int {
	number, _ := strconv.Atoi(digits)
	return number
}
