// Package dates reads the dates that people write in headings, bullets and table rows.
package dates

import (
	"strconv"
	"strings"
	"time"
	"unicode"

	"ctxjournal/internal/text"
)

const month = `(jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t(?:ember)?)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\.?`

// spellings has three groups for each way to write a date; read gives their meaning.
var spellings = text.Pattern(`(?i)(\d{4})(?:[-/.]| ?[年년] ?)(\d{1,2})(?:[-/.]| ?[月월] ?)(\d{1,2})(?: ?[日号일])?` +
	`|` + month + ` (\d{1,2})(?:st|nd|rd|th)?,? (\d{4})` +
	`|(\d{1,2})(?:st|nd|rd|th|\.)?(?: of | |-)` + month + `(?:,? |-)(\d{4})` +
	`|(\d{1,2})[-/.](\d{1,2})[-/.](\d{4})`)

// decoration is what may surround a date in a line that holds nothing else.
var decoration = text.Pattern(`(?i)^(?:[^\pL\pN]|\b(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?\b|(?:星期|周)[一二三四五六日天]|[月火水木金土日](?:曜日?)?)*$`)

// Find returns the one date in a line, as "2006-01-02". It finds none where the line has two different
// dates, or one that reads two ways (03/04/2026). Digits in a name, such as gpt-4o-2024-08-06, are no date.
func Find(line string) (day string, found bool) {
	day, _, found = Cut(line)
	return day, found
}

// Only returns the date of a line that holds nothing else but punctuation or the day of the week.
func Only(line string) (day string, ok bool) {
	day, rest, found := Cut(line)
	if !found || rest != "" && !decoration().MatchString(rest) {
		return "", false
	}
	return day, true
}

// Cut is Find, and also returns the line without the date.
func Cut(line string) (day, rest string, found bool) {
	if len(line) == len(time.DateOnly) && valid(line) {
		return line, "", true
	}
	plain := strings.Map(narrow, line)
	if !strings.Contains(plain, "20") && !strings.Contains(plain, "19") {
		return "", line, false
	}
	var kept strings.Builder
	from := 0
	for _, at := range spellings().FindAllStringSubmatchIndex(plain, -1) {
		if !standsAlone(plain, at[0], at[1]) {
			continue
		}
		next, certain := read(plain, at)
		if !valid(next) {
			continue
		}
		if !certain || day != "" && next != day {
			return "", line, false
		}
		kept.WriteString(plain[from:at[0]])
		day, from = next, at[1]
	}
	if day == "" {
		return "", line, false
	}
	return day, kept.String() + plain[from:], true
}

// narrow gives the ASCII form of the digits, dashes and spaces that keyboards and editors substitute.
func narrow(c rune) rune {
	switch {
	case c < unicode.MaxASCII:
	case c >= '－' && c <= '９':
		return c - '０' + '0'
	case c >= '‐' && c <= '–':
		return '-'
	case unicode.Is(unicode.Zs, c):
		return ' '
	}
	return c
}

// standsAlone reports whether line[start:end] is not part of a longer name, number or path.
func standsAlone(line string, start, end int) bool {
	alphanumeric := func(i int) bool {
		return i >= 0 && i < len(line) && text.IsAlphanumeric(line[i])
	}
	joins := func(i, beyond int) bool {
		return alphanumeric(i) || alphanumeric(beyond) && strings.IndexByte("-_/.=@", line[i]) >= 0
	}
	timeFollows := text.HasPrefix(line[end:], "T0", "T1", "T2")
	endsInDaySign := line[end-1] > unicode.MaxASCII // as in 4月22日
	endsThere := timeFollows || endsInDaySign || !joins(end, end+1)
	return !joins(start-1, start-2) && endsThere
}

// read returns the date that spellings matched. It is not certain where the day and the month could be either way round.
func read(line string, at []int) (day string, certain bool) {
	const yearFirst, monthName, dayThenName, digitsOnly = 0, 1, 2, 3
	spelling, groups := 0, at[2:]
	for groups[0] < 0 {
		spelling, groups = spelling+1, groups[6:]
	}
	part := func(i int) int { return number(line[groups[2*i]:groups[2*i+1]]) }
	first, second, third := part(0), part(1), part(2)
	switch {
	case spelling == yearFirst:
		return format(first, second, third), true
	case spelling == monthName, spelling == digitsOnly && second > 12:
		return format(third, first, second), true
	}
	return format(third, second, first), spelling == dayThenName || first > 12 || first == second
}

// number reads digits, or the name of a month.
func number(s string) int {
	if n, err := strconv.Atoi(s); err == nil {
		return n
	}
	return strings.Index("jan feb mar apr may jun jul aug sep oct nov dec", strings.ToLower(s[:3]))/4 + 1
}

func format(year, month, day int) string {
	date := time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC)
	if int(date.Month()) != month || date.Day() != day {
		return ""
	}
	return date.Format(time.DateOnly)
}

func valid(day string) bool {
	_, err := time.Parse(time.DateOnly, day)
	return err == nil && day >= "1970" && day < "2100"
}
