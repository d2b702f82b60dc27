package words

import (
	"slices"
	"strings"

	"ctxjournal/internal/text"
)

// How much of a program's output is searched for. Each limit applies to the start and to the end.
const (
	maxOutputBytes  = 64 << 10
	maxFailureLines = 8
	maxLineBytes    = 400
)

// failureLines picks the lines of a program's output that say what went wrong: each line with a word such as "error",
// and the line after it. If there is no such word, as in another language, any line may say it.
func failureLines(output string) []string {
	if len(output) > 2*maxOutputBytes {
		output = output[:maxOutputBytes] + "\n" + output[len(output)-maxOutputBytes:]
	}
	var all, failures []string
	seen, followsFailure := map[string]bool{}, false
	for line := range strings.Lines(output) {
		line = text.Clean(line[:min(len(line), maxLineBytes)])
		lower := strings.ToLower(line)
		if line == "" || seen[line] || isRoutine(lower) {
			continue
		}
		isFailure := tellsOfFailure(lower)
		if isFailure || followsFailure {
			failures = append(failures, line)
		}
		all, seen[line], followsFailure = append(all, line), true, isFailure
	}
	if failures == nil {
		failures = all
	}
	if len(failures) > 2*maxFailureLines {
		failures = slices.Delete(failures, maxFailureLines, len(failures)-maxFailureLines)
	}
	return failures
}

func tellsOfFailure(lower string) bool {
	return text.ContainsAny(lower, "err", "fail", "fatal", "panic", "exception", "not ", "n't ", "no ", "unable", "denied", "refused",
		"invalid", "missing", "unknown", "undefined", "expected", "timeout", "timed out", "exceed", "already", "must ", "required")
}

// isRoutine reports whether a line is a frame of a stack trace, a test that passed, or the exit status.
// Such lines name much that has nothing to do with the failure.
func isRoutine(lower string) bool {
	return text.HasPrefix(lower, "at ", `file "`, "from ", "traceback ", "✓", "✔", "ok ", "pass ", "passed ", "--- pass", "=== ", "exit code", "exit status") ||
		text.ContainsAny(lower, " passed [", "... ok")
}
