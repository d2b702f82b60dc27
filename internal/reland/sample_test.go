package reland

import (
	"slices"
	"testing"
)

func TestALineHasTheHashThatTheFormatGives(t *testing.T) {
	// The CRC-32C of "123456789" is e3069283, its published check value.
	for _, content := range []string{"123456789", "\t 123456789 \r\n", "\n})\n123456789\n"} {
		lines := allLines("123456789", content)
		if want := []line{{anywhere: 0x069283, inFile: 0, length: 9}}; !slices.Equal(lines, want) {
			t.Errorf("%q has the lines %x, want %x", content, lines, want)
		}
	}
}

func TestASampleIsReadAsItWasWritten(t *testing.T) {
	for written, want := range map[string]string{
		"00000a 123abc -ffffff": "00000a 123abc -ffffff",
		" 123ABC  ":             "123abc",
		"123abc words":          "",
		"1234567":               "",
	} {
		if got := Parse(written).String(); got != want {
			t.Errorf("%q is read as %q, want %q", written, got, want)
		}
	}
}

func TestWhichEditsMakeAChange(t *testing.T) {
	seen := func(lines ...hash) sightings {
		found := sightings{}
		for _, h := range lines {
			found[h] = place{}
		}
		return found
	}
	addition, swap, removal := Parse("1 2 3"), Parse("1 -2"), Parse("-1 -2 -3")
	for name, test := range map[string]struct {
		sample        Sample
		before, after sightings
		want          bool
	}{
		"two thirds are added":     {addition, seen(), seen(1, 3), true},
		"one third is added":       {addition, seen(), seen(2), false},
		"the lines move":           {addition, seen(1, 2, 3), seen(1, 2, 3), false},
		"a line is swapped":        {swap, seen(2), seen(1), true},
		"it is swapped for others": {swap, seen(2), seen(), false},
		"the old line stays":       {swap, seen(2), seen(1, 2), false},
		"all are removed":          {removal, seen(1, 2, 3), seen(), true},
		"one stays":                {removal, seen(1, 2, 3), seen(3), false},
		"other files are edited":   {removal, seen(), seen(), false},
	} {
		if got := test.sample.isMadeBy(test.before, test.after); got != test.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}
