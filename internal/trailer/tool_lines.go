package trailer

import (
	"strings"

	"ctxjournal/internal/text"
)

var (
	// A line that git or a code host adds to a message.
	toolLine = text.Pattern(`^(?:\(cherry picked from commit [0-9a-f]+\)$|Cherry[- ]picked from (?:commit ` + "`[0-9a-f]+`" + `|!\d+)\.?$|` +
		`Related work items: #\d|See merge request \S+\d$|Merge in \S+ from \S+ to \S+$)`)
	// A line of theirs that has a list indented below it: the files of a conflict, or the commits of a merge.
	toolList     = text.Pattern(`^(?:(?:# )?Conflicts:|\* commit '[0-9a-f]{7,64}':(?: \(\d+ commits\))?)$`)
	toolListItem = text.Pattern(`^(?:#?\t|#$|  [^-*+ ])`)
)

// withoutToolLines drops what git and code hosts add to the author's prose, so that a picked or merged commit reads as the original does.
func withoutToolLines(prose []string) []string {
	var kept []string
	quoted := quotedLines(prose)
	for i := 0; i < len(prose); i++ {
		size := 0
		if !quoted[i] {
			size = toolLines(prose[i:])
		}
		if size == 0 {
			kept = append(kept, prose[i])
			continue
		}
		i += size - 1
		if isSecondBlank(kept, prose[i+1:]) {
			i++
		}
	}
	return kept
}

// toolLines counts the lines at the start of lines that are a tool's.
func toolLines(lines []string) int {
	if lines[0] == "" || !strings.ContainsAny(lines[0][:1], "(CRSM#*") { // quicker than the patterns
		return 0
	}
	if toolLine().MatchString(lines[0]) {
		return 1
	}
	if !toolList().MatchString(lines[0]) {
		return 0
	}
	size := 1
	for size < len(lines) && toolListItem().MatchString(lines[size]) {
		size++
	}
	if size == 1 {
		return 0
	}
	return size
}
