package revert

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"ctxjournal/internal/boilerplate"
	"ctxjournal/internal/text"
	"ctxjournal/internal/trailer"
	"ctxjournal/internal/words"
)

// reasonLength is the size up to which further paragraphs join a reason's first.
const reasonLength = 300

var (
	// One pattern for both would read on to the end from each opener that is never closed.
	fencedText, foldedText = text.Pattern("(?s)```.*?```"), text.Pattern(`(?s)<details>.*?</details>`)

	whyHeading = text.Pattern(`(?i)^[#* ]*(?:reasons?|why|problem|motivation|rationale)\b`)
	// Lines of git's, and those that are no sentence: a table's row, a quotation, an image, a tag or a ticked item.
	notReason = text.Pattern(`^(?:#(?:\s|$)|\(cherry picked from |Revert "[^"]*$|Revert (?:".*"|'.*')$|\||>|!\[|</?[a-z]+[ >]|✅)`)
	// An item in a list of commits.
	listedCommit = text.Pattern(`^[-*+] (?:\W?[0-9a-f]{7,64}\b|Re(?:vert|apply) ".*"(?: \(#\d+\))?$)`)
	loggedCommit = text.Pattern(`^[0-9a-f]{7,64} \S`)
	conflicts    = text.Pattern(`(?m)^(?:# )?Conflicts:\n+(?:#?[ \t]+\S.*\n?)*`)
	filler       = text.Pattern(`(?i)\b(?:revert\w*|commit|[0-9a-f]{7,64})\b|\[[^\]]*\]`)
	reasonLabel  = text.Pattern(`(?i)^\**(?:reason(?: for (?:the )?revert(?:ing)?)?|why) ?:\**\s*`)
)

// reason gives the author's own words: those of the subject, unless they only name what is undone, then the body's.
func (c *claim) reason(undone string) string {
	reason := reasonIn(c.body.Prose, undone)
	looseAddsNothing := c.loose != "" && (reason != "" || newWords(c.loose, undone) < 3)
	onlyNamesIt := c.quoted == "" && newWords(c.comment, undone) < 2
	switch {
	case c.comment == "" || looseAddsNothing || onlyNamesIt:
		return reason
	case reason == "":
		return c.comment
	case unicode.IsLower(rune(reason[0])):
		return strings.TrimRight(c.comment, ".") + ", " + reason
	}
	return strings.TrimRight(c.comment, ".") + ". " + reason
}

// PullReason reports whether a pull request is a revert, as one from GitHub's Revert button is, and gives its description's reason.
func PullReason(title, description string) (reason string, isRevert bool) {
	bodies, err := trailer.Parse(title+"\n\n"+description, nil)
	if err != nil {
		return "", false
	}
	own := bodies[len(bodies)-1]
	return reasonIn(own.Prose, title), readClaim(own) != nil
}

// newWords counts the words of s that known lacks. A script without spaces counts by its characters.
func newWords(s, known string) int {
	s, known = text.Clip(s, reasonLength), strings.ToLower(known)
	count := 0
	for word := range strings.FieldsFuncSeq(strings.ToLower(filler().ReplaceAllString(s, "")), func(c rune) bool { return !unicode.IsLetter(c) }) {
		if strings.Contains(known, word) {
			continue
		}
		count++
		if words.IsUnspaced([]rune(word)[0]) {
			count += len([]rune(word)) / 2
		}
	}
	return count
}

// passage is a paragraph without its boilerplate.
type passage struct {
	words   string
	section int
	saysWhy bool // by its label or its section's heading
	isAside bool // its section is about testing, paperwork or a bot's review
}

// reasonIn returns the passage marked as the reason, or else the first, and what briefly follows it in its section.
// Where that explains nothing about the undone subject and a later passage does, it starts there.
func reasonIn(prose, undone string) string {
	all := passages(prose)
	if len(all) == 0 {
		return ""
	}
	reason := joinBrief(all[max(0, slices.IndexFunc(all, func(p passage) bool { return p.saysWhy })):])
	if Explains(reason, undone) {
		return reason
	}
	if i := slices.IndexFunc(all, func(p passage) bool { return Explains(p.words, undone) }); i >= 0 {
		return joinBrief(all[i:])
	}
	return reason
}

// joinBrief returns the first passage, and what briefly follows it in its section.
func joinBrief(all []passage) string {
	reason := all[0].words
	for _, next := range all[1:] {
		introduced := strings.HasSuffix(reason, ":") && len(reason) < reasonLength
		if next.section != all[0].section || !introduced && len(reason)+len(next.words) > reasonLength {
			break
		}
		reason += " " + next.words
	}
	return strings.TrimSuffix(reason, ":")
}

func isBoilerplate(line string) bool {
	return notReason().MatchString(line) || listedCommit().MatchString(line) || boilerplate.IsLine(line)
}

// passages splits prose into paragraphs, less what git, templates and tools wrote.
func passages(prose string) []passage {
	if prose == "" {
		return nil
	}
	prose = boilerplate.WithoutComments(prose)
	for _, hidden := range []*regexp.Regexp{foldedText(), fencedText(), conflicts()} {
		prose = hidden.ReplaceAllString(prose, "")
	}
	prose = revertsPull().ReplaceAllString(revertsCommit().ReplaceAllString(prose, "$1"), "")
	var all []passage
	var lines []string
	current := passage{}
	inCommitList := false
	for line := range strings.Lines(prose + "\n\n") {
		line = strings.TrimSpace(line)
		isListedCommit := inCommitList && loggedCommit().MatchString(line)
		continuesList := isListedCommit || inCommitList && line == ""
		inCommitList = continuesList || strings.HasSuffix(line, ":")
		isHeading := boilerplate.IsHeading(line, len(lines) == 0)
		if line != "" && !isHeading {
			if !isListedCommit && !isBoilerplate(line) {
				lines = append(lines, line)
			}
			continue
		}
		paragraph := strings.TrimLeft(text.Clean(strings.Join(lines, " ")), ",;:. ")
		bare := reasonLabel().ReplaceAllString(paragraph, "")
		isLabelled := bare != paragraph
		isAside := current.isAside && !isLabelled || boilerplate.IsAside(bare)
		if strings.ContainsFunc(bare, unicode.IsLetter) && !isAside {
			all = append(all, passage{words: bare, section: current.section, saysWhy: current.saysWhy || isLabelled})
		}
		lines = nil
		opens := passage{section: current.section + 1, saysWhy: whyHeading().MatchString(line), isAside: boilerplate.IsAside(line)}
		isGitComment := strings.HasPrefix(line, "# ") && !opens.isAside && !current.isAside
		if isHeading && !isGitComment {
			current = opens
		}
	}
	return all
}
