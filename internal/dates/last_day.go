package dates

import (
	"errors"
	"strings"
	"time"

	"ctxjournal/internal/text"
)

// The reasons why some words give no last day.
var (
	ErrNoDate    = errors.New("is not a date")
	ErrAmbiguous = errors.New("can be read as more than one date")
)

const endOf = `(?i)^(?:(?:the )?end of )?`

var (
	compactDay  = text.Pattern(`^(\d{4})(\d\d)(\d\d)$`)
	namedMonth  = text.Pattern(endOf + month + `,? (\d{4})$`)
	digitsMonth = text.Pattern(endOf + `(\d{4})(?:[-/]| ?[年년] ?)(\d{1,2}) ?[月월]?$`)
	quarter     = text.Pattern(endOf + `(?:q([1-4])[ /-](\d{4})|(\d{4})[ /-]?q([1-4]))$`)
)

// LastDay reads a deadline: a date, which other words may surround, or a month or a quarter, which lasts to its end.
func LastDay(words string) (string, error) {
	if day, found := Find(words); found {
		return day, nil
	}
	plain := strings.Map(narrow, words)
	if day := endOfPeriod(strings.Trim(plain, " .\"'`")); valid(day) {
		return day, nil
	}
	for _, at := range spellings().FindAllStringSubmatchIndex(plain, -1) {
		if day, _ := read(plain, at); valid(day) && standsAlone(plain, at[0], at[1]) {
			return "", ErrAmbiguous
		}
	}
	return "", ErrNoDate
}

// endOfPeriod returns the last day of the period that the whole of words names, or "".
func endOfPeriod(words string) string {
	const monthsInQuarter = 3
	if match := compactDay().FindStringSubmatch(words); match != nil {
		return format(number(match[1]), number(match[2]), number(match[3]))
	}
	if match := namedMonth().FindStringSubmatch(words); match != nil {
		return endOfMonth(number(match[2]), number(match[1]))
	}
	if match := digitsMonth().FindStringSubmatch(words); match != nil {
		return endOfMonth(number(match[1]), number(match[2]))
	}
	if match := quarter().FindStringSubmatch(words); match != nil {
		return endOfMonth(number(match[2]+match[3]), monthsInQuarter*number(match[1]+match[4]))
	}
	return ""
}

func endOfMonth(year, month int) string {
	first, err := time.Parse(time.DateOnly, format(year, month, 1))
	if err != nil {
		return ""
	}
	return first.AddDate(0, 1, -1).Format(time.DateOnly)
}

// AddDays returns the day that is some days after another, or "" if that is no day.
func AddDays(day string, days int) string {
	start, err := time.Parse(time.DateOnly, day)
	if err != nil {
		return ""
	}
	return start.AddDate(0, 0, days).Format(time.DateOnly)
}
