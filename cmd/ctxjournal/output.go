package main

import (
	"fmt"
	"io"
	"os"

	"ctxjournal/internal/files"
	"ctxjournal/internal/report"
	"ctxjournal/internal/text"
)

const dryRunNote = "this was a dry run; nothing was written"

// say prints a line of progress, a warning or an error on stderr.
func (c *cli) say(format string, args ...any) {
	fmt.Fprintln(c.stderr, "ctxjournal: "+text.Visible(fmt.Sprintf(format, args...)))
}

// sayEach is say for lines that are ready.
func (c *cli) sayEach(lines ...string) {
	for _, line := range lines {
		c.say("%s", line)
	}
}

// tell prints a command's account of what it did: on stdout, unless a diff or JSON is there.
func (c *cli) tell(lines ...string) {
	if c.dryRun || c.isJSON() {
		c.sayEach(lines...)
		return
	}
	c.print(lines...)
}

// print writes lines on stdout.
func (c *cli) print(lines ...string) {
	for _, line := range lines {
		fmt.Fprintln(c.stdout, text.Visible(line))
	}
}

func (c *cli) isJSON() bool { return c.format.value == "json" }

// printDiff prints the edits of a dry run. With --format json, stdout holds the result alone.
func (c *cli) printDiff(edits []files.Edit) error {
	if !c.dryRun || c.isJSON() {
		return nil
	}
	return files.WriteDiff(c.stdout, edits)
}

// printResult prints a result as JSON if that was asked for, and otherwise the edits of a dry run.
func (c *cli) printResult(result any, edits []files.Edit) error {
	if c.isJSON() {
		return report.EncodeJSON(c.stdout, result)
	}
	return c.printDiff(edits)
}

// indented makes the lines of a list that stands under a lead.
func indented(lines []string) []string {
	shifted := make([]string, len(lines))
	for i, line := range lines {
		shifted[i] = "  " + text.Clean(line)
	}
	return shifted
}

// inColour reports whether a stream is a terminal that wants colour.
func (c *cli) inColour(stream io.Writer) bool {
	file, isFile := stream.(*os.File)
	if !isFile || c.env.Getenv("NO_COLOR") != "" || c.env.Getenv("TERM") == "dumb" {
		return false
	}
	info, err := file.Stat()
	return err == nil && info.Mode()&os.ModeCharDevice != 0
}
