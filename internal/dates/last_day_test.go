package dates

import (
	"errors"
	"testing"
)

func TestLastDay(t *testing.T) {
	for words, want := range map[string]string{
		"2027-03-01": "2027-03-01", "1st of March 2027": "2027-03-01", "2027-03-01, when 5.0 ships": "2027-03-01", "20270301": "2027-03-01",
		"25/03/2027": "2027-03-25", "Feb 2028": "2028-02-29", "end of December 2027.": "2027-12-31", "2027-04": "2027-04-30",
		"2027年6月": "2027-06-30", "Q1 2027": "2027-03-31", "2027-Q4": "2027-12-31",
	} {
		if got, err := LastDay(words); got != want || err != nil {
			t.Errorf("LastDay(%q) = %q, %v; want %s", words, got, err, want)
		}
	}
	for words, want := range map[string]error{
		"soon": ErrNoDate, "2027-02-30": ErrNoDate, "2027-13": ErrNoDate, "March 1": ErrNoDate, "v2027.1": ErrNoDate,
		"03/04/2027": ErrAmbiguous, "2027-03-01 or 2027-04-01": ErrAmbiguous,
	} {
		if got, err := LastDay(words); got != "" || !errors.Is(err, want) {
			t.Errorf("LastDay(%q) = %q, %v; want %v", words, got, err, want)
		}
	}
}
