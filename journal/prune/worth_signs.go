package prune

import (
	"strings"
	"unicode"

	"ctxjournal/internal/markdown"
	"ctxjournal/internal/text"
)

// labelOf returns the few words before the colon that a line opens with, as in "- **Gotcha:** ...", or "".
func labelOf(line string) string {
	const mostWords = 3
	end := strings.IndexAny(line[:min(len(line), longestLabel)], ":：\n")
	if end < 0 || line[end] == '\n' {
		return ""
	}
	label := strings.TrimFunc(line[:end], func(c rune) bool { return !unicode.IsLetter(c) })
	if strings.Count(label, " ") >= mostWords || strings.Contains(line[:end], "`") {
		return ""
	}
	return label
}

// The marks that people put on a task or a lesson, besides a box.
const (
	checkMarks   = "✅✔✓☑"
	openMarks    = "☐⬜🔲⏳🚧"
	warningMarks = "⚠🪤💡"
	crossMarks   = "❌✗✘🚫⛔" // beside one of these, a check mark means "right", not "done"
)

var box = text.Pattern(`(?m)^[ \t>]*(?:[-*+]|\d+[.)]) +\[([ xX])\]\s`)

// reasonByMarks returns what the boxes and marks in some text say of it, or PlainText. One open task outweighs any that are done.
// A check mark counts on the first line only, since further down it is about a detail.
func reasonByMarks(content string, checkMeansRight bool) Reason {
	first, _, _ := strings.Cut(content, "\n")
	reason := PlainText
	if strings.Contains(content, " [") {
		for _, at := range box().FindAllStringSubmatchIndex(content, -1) {
			if content[at[2]] == ' ' {
				return OpenWork
			}
			if at[0] == 0 {
				reason = Finished
			}
		}
	}
	switch {
	case hasMark(first, warningMarks):
		return Lesson
	case hasMark(first, openMarks):
		return OpenWork
	case hasMark(first, checkMarks) && !checkMeansRight && !hasMark(content, crossMarks), isStruckOut(first):
		return Finished
	}
	return reason
}

// isStruckOut reports whether all the words of a heading or an item are struck out. With words after them, it is a correction.
func isStruckOut(line string) bool {
	words := strings.Trim(line, "-*+.)0123456789 \t\r")
	return strings.HasPrefix(words, "~~") && strings.HasSuffix(words, "~~") && strings.Count(words, "~~") == 2
}

func hasMark(content, marks string) bool {
	return strings.ContainsFunc(content, func(c rune) bool { return c > unicode.MaxLatin1 && strings.ContainsRune(marks, c) })
}

// shortestTranscript is the fewest lines of output that make a transcript. Fewer are an example, or an error to recognise.
const shortestTranscript = 12

// isTranscript reports whether some text has so many lines, and is mostly fences that hold a program's output.
func isTranscript(content string, fewestLines int) bool {
	lines := text.CountLines(content)
	if lines < fewestLines {
		return false
	}
	var fence markdown.Fence
	output := 0
	for line := range strings.Lines(content) {
		switch {
		case fence.Mark == "":
			fence, _ = markdown.ReadFence(line)
		case fence.IsClosedBy(line):
			fence = markdown.Fence{}
		case isOutput(line, fence):
			output++
		}
	}
	return output*5 >= lines*2
}

var (
	resultLine = text.Pattern(`^\W*(?:ok|PASS|FAIL|RUN|INFO|WARN|DEBUG|ERROR)\b|^\s*[✓✔✗✘]|\b(?:ok|passed|PASSED|FAILED)\s*$|\d:\d\d:\d\d|\d ?m?s\)|\d%\]`)
	figureLine = text.Pattern(`^\s*[^\s\d#/│├└|][^=│]*\d|^\s*\d+[^\d.)]`) // it has a number, and is no step, setting, comment or diagram
)

// isOutput reports whether a line in a fence reads as a program's output.
func isOutput(line string, in markdown.Fence) bool {
	switch strings.ToLower(in.Info) {
	case "log", "output":
		return true
	case "console", "shell-session", "terminal":
		return !strings.HasPrefix(strings.TrimSpace(line), "$")
	case "", "text", "txt", "plain", "plaintext":
		return figureLine().MatchString(line) || resultLine().MatchString(line)
	}
	return resultLine().MatchString(line)
}
