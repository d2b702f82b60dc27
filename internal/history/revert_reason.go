package history

import (
	"strings"

	"ctxjournal/internal/text"
)

var (
	hiddenText = text.Pattern("(?s)<!--.*?-->|<details>.*?</details>|```.*?```")
	// Lines of git's, of a pull request template's and of a tool's signature.
	notReason = text.Pattern(`^(?:#+(?:\s|$)|[-*+] \[[ xX]\]|[-=_*]{3,}$|\(cherry picked from |\*\*[^*]+\*\*:?$|\||>|!\[|<\w|🤖|\[(?:skip ci|ci skip)\]$|` +
		`(?i:close[sd]?|fix(?:e[sd])?|resolve[sd]?|refs?):? (?:[\w./-]*#\d+[,. ]*)+$)`)
	reasonLabel = text.Pattern(`(?i)^(?:reason(?: for (?:the )?revert(?:ing)?)?|why):\s*`)
)

// reason gives the author's own words: those of the subject, unless they only name what is undone, then the body's.
func (c *claim) reason(undone string) string {
	reason := reasonIn(c.body.Prose)
	if c.comment == "" || c.loose != "" && (reason != "" || sameSubject(c.loose, undone)) || !strings.Contains(c.comment, " ") {
		return reason
	}
	if reason == "" {
		return c.comment
	}
	return strings.TrimRight(c.comment, ".") + ". " + reason
}

// reasonIn returns the first paragraph that holds more than boilerplate, with the one that it introduces.
func reasonIn(prose string) string {
	if prose == "" {
		return ""
	}
	prose = hiddenText().ReplaceAllString(prose, "")
	prose = revertsPull().ReplaceAllString(revertsCommit().ReplaceAllString(prose, ""), "")
	reason := ""
	for paragraph := range strings.SplitSeq(prose, "\n\n") {
		var kept []string
		for line := range strings.Lines(paragraph) {
			if line = strings.TrimSpace(line); line != "" && !notReason().MatchString(line) {
				kept = append(kept, line)
			}
		}
		reason = text.Clean(reason + " " + reasonLabel().ReplaceAllString(strings.Join(kept, " "), ""))
		if reason != "" && !strings.HasSuffix(reason, ":") {
			break
		}
	}
	return reason
}
