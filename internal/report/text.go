package report

import (
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/mattn/go-runewidth"

	"ctxjournal/internal/text"
)

// FixCommand repairs the findings that have a replacement.
const FixCommand = "ctxjournal check --fix"

// contextWidth is how many characters of a long line are shown on each side of the mark.
const contextWidth = 60

// palette holds terminal escapes; the zero value is no colour.
type palette struct{ bold, faint, red, yellow, reset string }

// WriteText prints findings as a compiler does, then the command that repairs them if any can be.
func WriteText(w io.Writer, findings []Finding, colour bool) error {
	var p palette
	if colour {
		p = palette{"\x1b[1m", "\x1b[2m", "\x1b[1;31m", "\x1b[1;33m", "\x1b[0m"}
	}
	var out strings.Builder
	for _, f := range findings {
		p.finding(&out, f)
	}
	if Count(findings).Fixable > 0 {
		fmt.Fprintf(&out, "  fix: %s%s%s\n", p.bold, FixCommand, p.reset)
	}
	_, err := io.WriteString(w, out.String())
	return err
}

func (p palette) finding(out *strings.Builder, f Finding) {
	tint := p.yellow
	if f.Severity == Error {
		tint = p.red
	}
	fmt.Fprintf(out, "%s%s:%d:%d:%s %s%s:%s %s %s[%s]%s\n", p.bold, text.Clean(f.File), max(f.Line, 1), max(f.Column, 1), p.reset,
		tint, f.Severity, p.reset, text.Clean(f.Message), p.faint, f.Rule, p.reset)
	if f.Marked == "" {
		return
	}
	before, marked, after := printable(lastOf(f.Before)), printable(text.Clip(f.Marked, 4*contextWidth)), printable(firstOf(f.After))
	number := strconv.Itoa(f.Line)
	margin := max(len(number), 5)
	cells := runewidth.Condition{StrictEmojiNeutral: true} // the same in every locale
	fmt.Fprintf(out, "%s%*s |%s %s\n", p.faint, margin, number, p.reset, before+marked+after)
	fmt.Fprintf(out, "%s%*s |%s %*s%s%s%s\n", p.faint, margin, "", p.reset,
		cells.StringWidth(before), "", tint, strings.Repeat("^", max(cells.StringWidth(marked), 1)), p.reset)
}

func printable(s string) string { return strings.ReplaceAll(text.Visible(s), "\t", "    ") }

func firstOf(s string) string { return text.Clip(s[:min(len(s), 8*contextWidth)], contextWidth) }

func lastOf(s string) string {
	start := len(s)
	for range contextWidth {
		_, size := utf8.DecodeLastRuneInString(s[:start])
		start -= size
	}
	if start == 0 {
		return s
	}
	return "…" + s[start:]
}
