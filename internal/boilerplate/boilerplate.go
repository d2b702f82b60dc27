// Package boilerplate tells an author's own words from what templates and tools add to a commit message or a pull request's description.
package boilerplate

import (
	"slices"
	"strings"

	"ctxjournal/internal/markdown"
	"ctxjournal/internal/text"
)

var (
	comment = text.Pattern(`(?s)<!--.*?-->`)
	heading = text.Pattern(`^(?:#{1,6} +\S.*|\*\*[^*]+\*\*:?)$`)
	// A heading that any description could have.
	stockHeading = text.Pattern(`(?i)^(?:summary|description|what|why|changes|overview|motivation|problem|reasons?|rationale|context|details|notes?|checklist|test(?:ing| plan))[:?]?$`)
	asideTopic   = text.Pattern(`(?i)^[#*_ ]*(?:[^\x00-\x7f\pL]+ ?)?(?:(?:[\w-]+ ){0,2}checklist|test(?:s|ing| plan| procedure)?|how (?:has|was|to)[\w ]* test\w*|verification|validation|` +
		`types? of changes?|change type|screenshots?|(?:related|linked) (?:issues?|prs?)|reviewers?|release notes?|changelog|summary by \w+|original (?:change's|commit) \w+)[*_ ?]*(?::|$)`)
	// A box to tick, a rule, an unanswered question, a placeholder, or a reference to a ticket.
	paperwork = text.Pattern(`^(?:(?:[-*+] |\d+[.)] )?\[[ xX]\]|[☐☑]|[-=_*]{3,}$|\[[^\]]*\]$|(?i:n/?a\.?|none\.?|_no response_)$|[^<]{0,30}<INSERT [A-Z ]+>$|` +
		`(?i:close[sd]?|fix(?:e[sd])?|resolve[sd]?|refs?):? (?:[\w./-]*#\d+[,. ]*)+$)`)
	signature = text.Pattern(`^🤖|(?i)^\W*(?:(?:this \w+(?: request)? (?:was|is|has been) )?(?:auto-?|automatically )(?:generated|created|reverted)\b|` +
		`(?:generated|created|made|written) (?:with|by|via) (?:\[|(?-i:(?:\p{Lu}\S* ?){1,3})(?:\(\S+\))?\W*$)|by submitting this\b|https://\S+/(?:sessions?[_/]|tasks/|threads/)\S+$)|^_[^_]+ on behalf of [^_]+_$`)
)

// WithoutComments takes out the HTML comments, in which templates give their instructions.
func WithoutComments(prose string) string { return comment().ReplaceAllString(prose, "") }

// IsLine reports whether a trimmed line is a template's paperwork or a tool's signature.
func IsLine(line string) bool { return paperwork().MatchString(line) || signature().MatchString(line) }

// IsHeading reports whether a trimmed line is a heading. Without Markdown's marks, only a usual one that opens its paragraph is.
func IsHeading(line string, opensParagraph bool) bool {
	return heading().MatchString(line) || opensParagraph && stockHeading().MatchString(line)
}

// IsAside reports whether a heading or a label is about testing, paperwork or a bot's review, and not about why.
func IsAside(opening string) bool { return asideTopic().MatchString(opening) }

// Strip leaves of a commit's body what its author says about the change. Code stays as it is.
// Headings become bold lines, since the result goes under a heading; one that only opens the text, such as "Summary", goes.
func Strip(body string) string {
	var kept []string
	for _, s := range sections(WithoutComments(body)) {
		words := strings.Trim(strings.Join(s.lines, "\n"), "\n")
		if words == "" || IsAside(s.heading) {
			continue
		}
		title := strings.Trim(s.heading, "#*: ")
		onlyOpens := kept == nil && stockHeading().MatchString(title)
		if title != "" && !onlyOpens {
			kept = append(kept, "**"+title+"**")
		}
		kept = append(kept, words)
	}
	return strings.Join(kept, "\n\n")
}

// section is a heading, which the first may lack, and the author's lines below it.
type section struct {
	heading string
	lines   []string
}

func sections(body string) []section {
	all := []section{{}}
	lines := strings.Split(body, "\n")
	for i := 0; i < len(lines); i++ {
		last, line := &all[len(all)-1], strings.TrimRight(lines[i], " \t")
		afterBlank := len(last.lines) == 0 || last.lines[len(last.lines)-1] == ""
		fence, opensCode := markdown.ReadFence(line)
		switch {
		case opensCode:
			end := len(lines) - 1
			if closing := slices.IndexFunc(lines[i+1:], fence.IsClosedBy); closing >= 0 {
				end = i + 1 + closing
			}
			last.lines, i = append(last.lines, lines[i:end+1]...), end
		case IsHeading(line, afterBlank):
			all = append(all, section{heading: line})
		case line == "" && afterBlank:
		case !IsLine(strings.TrimLeft(line, " ")):
			last.lines = append(last.lines, line)
		}
	}
	return all
}
