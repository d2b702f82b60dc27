package trailer

import (
	"slices"
	"strings"

	"ctxjournal/internal/text"
)

// unsquash splits a message into those of the commits inside it, oldest first, and lastly its own.
func unsquash(lines, extraKeys []string) [][]string {
	if messages := splitMergeSquash(lines); messages != nil {
		return messages
	}
	if messages := splitGitHubSquash(lines); messages != nil {
		return messages
	}
	return splitRebaseSquash(lines, extraKeys)
}

var (
	logHeader = text.Pattern(`^commit [0-9a-f]{40,64}\b`)
	logField  = text.Pattern(`^(?:Author|Merge|Date): `)
)

const squashHeading = "Squashed commit of the following:"

// Squash adds to a commit's own message those of the commits inside it, oldest first, in a form that Parse takes apart again.
func Squash(own string, inner []string) string {
	var message strings.Builder
	message.WriteString(own + "\n\n" + squashHeading + "\n")
	for _, commit := range slices.Backward(inner) {
		message.WriteString("\ncommit " + strings.Repeat("0", 40) + "\nDate: unknown\n\n    " + strings.ReplaceAll(commit, "\n", "\n    ") + "\n")
	}
	return message.String()
}

// splitMergeSquash reads what `git merge --squash` prepares: the output of `git log`, newest first.
// A log that is merely quoted lacks the heading.
func splitMergeSquash(lines []string) [][]string {
	heading := slices.Index(lines, squashHeading)
	if heading < 0 || quotedLines(lines)[heading] {
		return nil
	}
	own := slices.Clone(lines[:heading])
	if subject, _ := cutSubject(own); len(subject) == 0 {
		own = append(own, lines[heading])
	}
	var messages [][]string
	for i := heading + 1; i < len(lines); {
		if !logHeader().MatchString(lines[i]) || i+1 == len(lines) || !logField().MatchString(lines[i+1]) {
			own = append(own, lines[i])
			i++
			continue
		}
		for i < len(lines) && lines[i] != "" {
			i++
		}
		var message []string
		for ; i < len(lines) && (lines[i] == "" || strings.HasPrefix(lines[i], "    ")); i++ {
			message = append(message, strings.TrimPrefix(lines[i], "    "))
		}
		messages = append(messages, message)
	}
	slices.Reverse(messages)
	return append(messages, own)
}

// gitHubRule stands between a squash's commits and the co-authors that GitHub collects from them.
const gitHubRule = "---------"

// splitGitHubSquash reads a pull request's title, followed by each commit as "* subject" and its body. Bitbucket Cloud writes the same.
func splitGitHubSquash(lines []string) [][]string {
	subject, rest := cutSubject(lines)
	if !slices.ContainsFunc(rest, isItem) {
		return nil
	}
	var items []int
	end := len(rest)
	for _, p := range paragraphs(rest) {
		isList := p.end > p.start+1 && (isItem(rest[p.start+1]) || isIndented(rest[p.start+1]))
		switch line := rest[p.start]; {
		case isItem(line) && !isList:
			items, end = append(items, p.start), len(rest)
		case line == gitHubRule && items != nil && p.end == p.start+1:
			end = p.start
		}
	}
	_, number := CutPullSuffix(subject[len(subject)-1])
	if items == nil || end == len(rest) && !strings.HasPrefix(number, "#") {
		return nil
	}
	firstItem := 1
	if strings.HasPrefix(subject[0], "Merged in ") { // the title is a paragraph of its own
		firstItem = 3
	}
	// Below other text, a list is more likely part of a description, unless it has GitHub's rule or git's wording of a revert.
	if items[0] > firstItem && end == len(rest) && !slices.ContainsFunc(items, func(i int) bool { return strings.HasPrefix(rest[i], `* Revert "`) }) {
		return nil
	}
	var messages [][]string
	for n, next := range append(items[1:len(items):len(items)], end) {
		messages = append(messages, slices.Concat([]string{rest[items[n]][2:]}, rest[items[n]+1:next]))
	}
	return append(messages, slices.Concat(subject, rest[:items[0]], rest[min(end+2, len(rest)):]))
}

func isItem(line string) bool { return strings.HasPrefix(line, "* ") }

var (
	rebaseMarker = text.Pattern(`^# (?:This is a combination of \d+ commits\.|This is the (?:\d+\w\w commit message|commit message #\d+):)$`)
	gitRevert    = text.Pattern(`^(?:Revert|Reapply) ".*"$`)
)

// splitRebaseSquash reads messages that a rebase has put end to end. Git's comments between them are usually gone, so a
// new one is known only by git's own wording of a revert, or by a subject-like line between two sets of trailers.
func splitRebaseSquash(lines, extraKeys []string) [][]string {
	var messages [][]string
	all := paragraphs(lines)
	isTrailers := func(p span) bool {
		key, _, _ := cutKey(lines[p.start], extraKeys)
		return isOwnKey(key, extraKeys) || isBookkeepingKey(key)
	}
	lastEntry := 0
	for _, f := range fields(lines, extraKeys) {
		if isOwnKey(f.key, extraKeys) {
			lastEntry = f.start
		}
	}
	isBetweenTrailers := func(n int) bool {
		followsTrailers := n > 1 && isTrailers(all[n-1])
		return followsTrailers && all[n].start < lastEntry && !isTrailers(all[n])
	}
	start := 0
	cut := func(end, next int) {
		if subject, _ := cutSubject(lines[start:end]); len(subject) > 0 {
			messages = append(messages, lines[start:end])
		}
		start = next
	}
	for n, p := range all {
		line := lines[p.start]
		switch {
		case line[0] == '#' && rebaseMarker().MatchString(lines[p.end-1]) && rebaseMarker().MatchString(line):
			cut(p.start, p.end)
		case n == 0 || p.end > p.start+1: // a subject has one line
		case n+1 < len(all) && isGitRevert(line, lines[all[n+1].start]), isBetweenTrailers(n) && isSubjectLike(line):
			cut(p.start, p.start)
		}
	}
	return append(messages, lines[start:])
}

func isGitRevert(subject, body string) bool {
	return strings.HasPrefix(body, "This reverts commit ") && gitRevert().MatchString(subject)
}

func isSubjectLike(line string) bool {
	startsWithWord := isKeyByte(line[0]) && line[0] != '-'
	isProse := len(line) > wrapColumn || text.HasSuffix(line, ".", ":", "!", "?")
	return startsWithWord && !isProse && !isFooter(line)
}
