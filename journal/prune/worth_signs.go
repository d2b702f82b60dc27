package prune

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"ctxjournal/internal/markdown"
	"ctxjournal/internal/text"
)

// labelWords are all the words that tell what the text under a heading or a label is. The first row that matches decides,
// so "Bugs fixed" are lessons, and "Not done" is open work. Stems match at the start of a word, and unspaced scripts anywhere.
var labelWords = []struct {
	reason  Reason
	pattern func() *regexp.Regexp
}{
	{StandingRule, wordsPattern(`rules?\b|constraint|convention|principle|invariant|standing\b|always|never|important\b|guideline|preferences|regeln|règles|reglas|regras|правила`,
		`规则|规范|约束|约定|原则|ルール|規約|규칙`)},
	{Lesson, wordsPattern(`lesson|learn(?:ed|t|ings?\b)|gotcha|pitfall|caveat|quirk|insight|mistake|workaround|troubleshoot|bugs\b|decisions|known (?:issue|problem|limit)|leçon|piège|lecci|liç|erkenntnis|fallstrick|урок`,
		`教训|经验|踩坑|坑点|注意|已知问题|决策|教訓|決定事項|学び|既知の|교훈|주의`)},
	{OpenWork, wordsPattern(`to-?dos?\b|in.progress|wip\b|next (?:step|session|action|up)|next\W*$|not started|pending|blocke[dr]|remaining|left to|open (?:item|issue|question|task|work)|current (?:\w+ )?(?:focus|task|work)|(?:not|to be) (?:yet )?(?:done|complete|finish)|en cours|à faire|offene?\b|pendiente|pendente|в работе`,
		`待办|进行中|下一步|未完|進行中|次のステップ|残タスク|フォーカス|진행 중|할 일`)},
	{Transcript, wordsPattern(`transcript\b|(?:test|verification|build) (?:results?|runs?|output|logs?)\b`, `测试结果|テスト結果`)},
	{Finished, wordsPattern(`completed|complete\W*$|(?:^|\W )\W*done\b|(?:work|was) done|finished|shipped|merged|accomplish|changelog|terminé|erledigt|completad|concluíd|выполнено`,
		`已完成|完了|완료`)},
}

// The words that introduce a procedure, and that open the heading of one of its steps.
var (
	procedureWords = wordsPattern(`steps\b|procedur|process\b|runbook|checklist|how to|in order|deploy|release|schritte|étapes|pasos|шаги`, `步骤|流程|手順|절차`)
	stepHeading    = text.Pattern(`(?i)^\PL*(?:step|schritt|étape|paso|шаг|步骤|手順) ?\d`)
)

func wordsPattern(stems, unspaced string) func() *regexp.Regexp {
	return text.Pattern(`(?:^|\PL)(?:` + stems + `)|` + unspaced)
}

// longestLabel is the most bytes of a label, or of one part of a heading, whose words are read. More is a sentence about something else.
const longestLabel = 64

// labelSays returns what the words of a heading or a label say of the text below, or Oldest.
func labelSays(label string) Reason {
	parts := strings.FieldsFunc(strings.ToLower(label), func(c rune) bool { return strings.ContainsRune("()（）—–·:：", c) })
	parts = slices.DeleteFunc(parts, func(part string) bool { return len(part) > longestLabel })
	for _, row := range labelWords {
		if slices.ContainsFunc(parts, row.pattern().MatchString) {
			return row.reason
		}
	}
	return Oldest
}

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

// marksSay returns what the boxes and marks in some text say of it, or Oldest. One open task outweighs any that are done.
// A check mark counts on the first line only, since further down it is about a detail.
func marksSay(content string, checksAdvise bool) Reason {
	first, _, _ := strings.Cut(content, "\n")
	reason := Oldest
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
	case hasMark(first, checkMarks) && !checksAdvise && !hasMark(content, crossMarks):
		return Finished
	}
	return reason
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
