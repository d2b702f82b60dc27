package agenthook

import (
	"strings"

	"ctxjournal/internal/text"
)

func isPatch(s string) bool { return strings.HasPrefix(strings.TrimSpace(s), "*** Begin Patch") }

// filesInPatch lists the files that a patch changes, in the form of the apply_patch tool or as a unified diff.
func filesInPatch(patch string) (names []string) {
	for line := range strings.Lines(patch) {
		if text.HasPrefix(line, "*** Update File: ", "*** Add File: ", "*** Delete File: ", "*** Move to: ") {
			_, name, _ := strings.Cut(line, ": ")
			names = append(names, strings.TrimSpace(name))
		} else if name, found := strings.CutPrefix(line, "+++ b/"); found {
			names = append(names, strings.TrimSpace(name))
		}
	}
	return names
}
