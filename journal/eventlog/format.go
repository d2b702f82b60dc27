package eventlog

import (
	"fmt"
	"strings"
)

// Header starts a new log. It ends in a bullet, so that events continue its list and no blank line has to be merged.
// The comments keep formatters from rewrapping or re-escaping that list.
const Header = `# Memory log

Every event in the project's memory, one a line, written by ctxjournal.

<!-- markdownlint-disable -->
<!-- prettier-ignore -->
- Format 1: date, id/generation, event, text, details. For each id, the highest generation holds.
`

// Format is the newest format that this program reads, and the one that Header names.
const Format = 1

// CheckFormat refuses a log that says it is in a newer format. Writing to it could lose what that format means.
func CheckFormat(content string) error {
	const lead = " Format "
	for at := 0; ; {
		next := strings.Index(content[at:], lead)
		if next < 0 {
			return nil
		}
		marker := content[strings.LastIndexByte(content[:at+next], '\n')+1 : at+next]
		at += next + len(lead)
		var format int
		_, _ = fmt.Sscanf(content[at:min(len(content), at+10)], "%d", &format) // other words leave it 0
		if isBullet := marker == "-" || marker == "*"; isBullet && format > Format {
			return fmt.Errorf("it is in format %d, and this version of ctxjournal reads only format %d; upgrade ctxjournal", format, Format)
		}
	}
}
