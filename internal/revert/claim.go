package revert

import (
	"slices"
	"strings"

	"ctxjournal/internal/git"
	"ctxjournal/internal/text"
	"ctxjournal/internal/trailer"
)

// claim is what a message says about undoing something.
type claim struct {
	body     trailer.Body // with the title of a host's merge for its subject
	subject  string       // as the commit has it
	certain  bool         // the wording is git's or a host's; any other needs history to bear it out
	quoted   string       // the undone commit's subject, as the subject quotes it
	cutShort bool         // the quotation ends in an ellipsis
	loose    string       // what follows the verb in a subject that quotes nothing
	comment  string       // the author's own words in the subject
	ids      []string     // of the undone commits
	pulls    []string     // the undone pull requests: "#12", "!12", or "12" for either
	hints    []string     // ids and pull requests that the message only mentions
}

// MayRevert is a quick test. When it is false, the message states no revert. Each word lacks its first letter, which may be a capital.
func MayRevert(message string) bool {
	subject, _, _ := strings.Cut(message, "\n")
	return text.ContainsAny(message, "evert", "EVERT", "eapply", "e-apply") || text.ContainsAny(subject, "ndo", "ollback", "oll back", "ack out", "ackout")
}

// What people add to name the same change a second way, as in "Reverts #12 (commit 0a1b2c3)" and "This reverts commit 0a1b2c3 from PR #12".
const (
	commitName = "(?:commit )?`?[0-9a-f]{7,64}\\b`?"
	pullName   = `(?:[PM]R |pull request )?[#!]\d+\b`
	itsCommit  = `(?: \(` + commitName + `\)|(?: /|,) ` + commitName + `)?`
	itsPull    = `(?: \(` + pullName + `\)|(?: /| from) ` + pullName + `)?`
)

var (
	// The verb, after any "type(scope):" or "[tag]", and the space after it.
	revertSubject = text.Pattern(`^((?:\[[^\]]*\] ?|[\w./-]+(?:\([^)]*\))?!?: |[^\x00-\x7f\pL]+ ?|:\w+: ?){0,2}?)` +
		`([Rr]evert(?:s|ed|ing)?|REVERT|[Rr]e-?apply|[Uu]ndo|[Rr]oll ?back|[Bb]ack ?out)((?:\([^)]*\))?!?:|\b) ?`)
	// Git's sentence, with any further ids that a person has added to it.
	revertsCommit = text.Pattern(`(?m)(^|[.!] +)(?:This (?:commit |change |PR |patch )?)?(?:[Rr]everts (?:the )?(?:commits?:?\s+)?|^Reverted commit )(` + "`?[0-9a-f]{7,64}\\b`?" +
		`(?:(?:,? and|,|\s)\s*(?:commit )?` + "`?[0-9a-f]{7,64}\\b`?" + `)*)(?:,\s+reversing\s+changes\s+made\s+to\s+[0-9a-f]+)?(?:\s+\((?s:(.{1,300}?)),\s+\d{4}-\d\d-\d\d\))?` + itsPull + `\.?`)
	revertsPull = text.Pattern(`(?m)^(?:This (?:PR )?r|R)everts (?:PR |MR |pull request |merge request )?` +
		`(?:(?:[\w.-]+/[\w./-]+)?([#!]\d+)|https://\S+/(?:pull|pull-requests|pullrequest|merge_requests)/(\d+))\b` + itsCommit + `\.?`)
	partlyInProse = text.Pattern(`(?im)^(?:this (?:commit |change |PR )?)?(?:(?:partially|partly) reverts|reverts (?:a )?parts? of|is a partial revert)\b`)
	hexID         = text.Pattern(`\b[0-9a-f]{7,64}\b`)
	mention       = text.Pattern(`[#!]\d+\b|\b[0-9a-f]{7,64}\b`)
	conventional  = text.Pattern(`^(?:feat|fix|chore|docs|refactor|perf|test|build|ci|style)(?:\([^)]*\))?!?: \S`)
	// Ids and pull requests that are the verb's own object, as in "Revert #12 and #15, which broke the build".
	leadingNames = text.Pattern(`^(?:(?:commits? )?((?:(?:[#!]\d+|[0-9a-f]{7,64})(?:,? and |, )?)+)|(?:[PM]Rs?|(?:pull|merge) requests?) ((?:[#!]?\d+(?:,? and |, )?)+))` +
		`(?:$|[.,:;]| [-–—(\["]| (?:which|because|since|as|due|for now)\b)`)
	digits     = text.Pattern(`\d+`)
	refsFooter = text.Pattern(`(?m)^Refs:[ ,0-9a-f]+\r?$`)
	partly     = text.Pattern(`(?i)^(?:partial(?:ly)?|(?:a )?parts? of|some of|most of|half of)\b|\b(?:partially|in part)\b[^"]*$|\(partial\)`)
)

// referenceTitle is the subject that `git revert --reference --no-edit` leaves.
const referenceTitle = "# *** SAY WHY WE ARE REVERTING ON THE TITLE LINE ***"

// readClaim returns nil for a message that claims to undo nothing.
func readClaim(body trailer.Body) *claim {
	if !MayRevert(body.Subject) && !MayRevert(body.Prose) {
		return nil
	}
	if strings.HasPrefix(body.Subject, "This reverts commit ") {
		body.Subject, body.Prose = referenceTitle, body.Subject+"\n\n"+body.Prose
	}
	subject := body.Subject
	if body.Pull.Title != "" && subject != referenceTitle && !strings.HasPrefix(subject, mergedPull) { // the Action reads GitHub's own description
		body.Subject = text.Clean(body.Pull.Title)
	}
	if strings.HasPrefix(body.Subject, "Merge ") {
		return nil
	}
	if !strings.HasSuffix(subject, body.Subject) {
		body.Prose = strings.TrimLeft(strings.TrimPrefix(body.Prose, body.Pull.Title), "\n")
	}
	said := &claim{body: body, subject: subject}
	hasVerb := said.readSubject(withoutPull(body.Subject))
	said.readProse(hasVerb)
	claimsNothing := !hasVerb && len(said.ids)+len(said.pulls) == 0
	if claimsNothing || partly().MatchString(said.loose) || partlyInProse().MatchString(body.Prose) {
		return nil
	}
	return said
}

// claimOf reads a commit's own message.
func claimOf(c *git.Commit) *claim {
	if !MayRevert(c.Message) {
		return nil
	}
	bodies, _ := trailer.Parse(c.Message, nil) // a message too large to capture claims nothing
	if len(bodies) == 0 {
		return nil
	}
	return readClaim(bodies[len(bodies)-1])
}

// readSubject takes the quotation and the comment from a subject, and reports whether it has a verb such as "Revert".
func (c *claim) readSubject(subject string) (hasVerb bool) {
	if subject != referenceTitle {
		c.comment = subject
	}
	match := revertSubject().FindStringSubmatch(subject)
	if match == nil {
		return false
	}
	verb, rest := strings.ToLower(match[2]), subject[len(match[0]):]
	quoted, after, isQuoted := cutQuoted(rest)
	c.cutShort = isQuoted && endsInEllipsis(rest)
	switch {
	case isQuoted && strings.HasSuffix(verb, "apply"):
		c.quoted = `Revert "` + quoted + `"`
	case isQuoted:
		c.quoted = quoted
	case strings.HasSuffix(verb, "apply"): // the words name the change that comes back, not the commit that is undone
		c.comment = ""
		return true
	default:
		c.readLoose(rest, strings.HasPrefix(verb, "revert"))
		return true
	}
	// Git's `Reapply "x" (#2)` keeps the number of the revert that it undoes, which is not the author's word.
	c.comment = strings.TrimLeft(withoutPull(" "+after), " :;,.-–—")
	// A short quotation inside a sentence is a name, as in: Revert "strict" mode to its default.
	c.certain = c.comment == "" || strings.Contains(quoted, " ") && strings.HasPrefix(verb, "re")
	if number := trailer.PullIn(quoted).Number; number != "" && !strings.HasSuffix(verb, "apply") {
		c.pulls = append(c.pulls, number)
	}
	return true
}

// readLoose reads the words after the verb. They may name the undone change, or just as well the way back
// ("revert: restore the cache"), so they are certain only when they are a Conventional Commits subject.
func (c *claim) readLoose(words string, isRevert bool) {
	c.loose = words
	if !isRevert {
		return
	}
	c.certain = conventional().MatchString(words)
	match := leadingNames().FindStringSubmatch(words)
	if match == nil {
		return
	}
	c.pulls = digits().FindAllString(match[2], trailer.MaxEntries)
	for _, name := range mention().FindAllString(match[1], trailer.MaxEntries) {
		if isPullNumber(name) {
			c.pulls = append(c.pulls, name)
		} else {
			c.ids = append(c.ids, name)
		}
	}
}

func isPullNumber(name string) bool { return name[0] == '#' || name[0] == '!' }

func endsInEllipsis(s string) bool { return text.HasSuffix(s, "…", "...") }

// readRefs takes the ids from the footer that Conventional Commits gives a revert.
func (c *claim) readRefs(message string) {
	if strings.HasPrefix(c.body.Subject, "revert") && len(c.ids) == 0 {
		c.ids = hexID().FindAllString(refsFooter().FindString(message), trailer.MaxEntries)
	}
}

// cutQuoted splits `"subject" and more`. Quotes nest unescaped, and a long title may have lost its closing one.
func cutQuoted(s string) (quoted, after string, found bool) {
	for _, marks := range [...][2]string{{`"`, `"`}, {"“", "”"}, {"'", "'"}} {
		inner, opens := strings.CutPrefix(s, marks[0])
		if !opens {
			continue
		}
		if end := strings.LastIndex(inner, marks[1]); end >= 0 && !endsInEllipsis(inner) {
			inner, after = inner[:end], inner[end+len(marks[1]):]
		}
		return strings.TrimSpace(inner), after, strings.TrimSpace(inner) != ""
	}
	return "", "", false
}

// readProse takes the ids and pull requests from the sentences that git and the hosts write.
func (c *claim) readProse(hasVerb bool) {
	prose := c.body.Prose
	if c.mayHoldCopy() && quotedRevert(titleOf(c.quoted)) != "" {
		prose = ownSentence(prose)
	}
	for _, match := range revertsCommit().FindAllStringSubmatch(prose, trailer.MaxEntries) {
		c.ids = append(c.ids, hexID().FindAllString(match[2], trailer.MaxEntries)...)
		c.certain = c.certain || strings.HasPrefix(match[0][len(match[1]):], "This reverts commit ")
		if c.quoted == "" {
			c.quoted = text.Clean(match[3])
		}
	}
	for _, match := range revertsPull().FindAllStringSubmatchIndex(prose, trailer.MaxEntries) {
		if alone := match[1] == len(prose) || prose[match[1]] == '\n'; alone || hasVerb {
			c.pulls = append(c.pulls, string(revertsPull().ExpandString(nil, "$1$2", prose, match)))
			c.certain = true
		}
	}
	if hasVerb {
		c.hints = mention().FindAllString(c.loose+" "+prose, 8)
	}
}

// identity tells this revert from others by its message alone. Logs hold keys that were made from it, so it must not change.
func (c *claim) identity() string {
	if c.quoted != "" && c.subject == c.body.Subject {
		return withoutGitHubPull(c.quoted)
	}
	if c.subject != referenceTitle && c.subject != "" {
		return withoutGitHubPull(c.subject)
	}
	return strings.ReplaceAll(strings.Join(slices.Concat(c.ids, c.pulls), " "), "#", "")
}

// names reports whether the claim gives subject as that of the undone commit.
func (c *claim) names(subject string) bool {
	if start := strings.TrimRight(titleOf(c.quoted), ".…"); c.cutShort && start != "" && strings.HasPrefix(subject, start) {
		return true
	}
	isIt := func(words string) bool { return words != "" && sameSubject(words, subject) }
	return isIt(c.quoted) || isIt(c.loose)
}

// original returns the subject of the change at the bottom of a chain of reverts, and whether that change is back.
// undone is the subject of the paired commit, if there is one.
func (c *claim) original(undone string) (subject string, reapply bool) {
	subject = undone
	if subject == "" || c.quoted != "" && strings.HasPrefix(undone, "Merge ") {
		subject = c.quoted
	}
	switch {
	case subject != "":
	case conventional().MatchString(c.loose) || len(c.ids)+len(c.pulls) == 0:
		subject = c.loose
	case len(c.ids) > 0:
		subject = "commit " + git.Short(c.ids[0])
	default:
		subject = c.pulls[0]
		if !isPullNumber(subject) {
			subject = "#" + subject
		}
	}
	for range deepestQuotation {
		subject = titleOf(subject)
		inner := quotedRevert(subject)
		if inner == "" {
			break
		}
		subject, reapply = inner, !reapply
	}
	return subject, reapply
}

// deepestQuotation is how many reverts are read out of one subject, each quoted in the one before.
const deepestQuotation = 32

// quotedRevert returns what a subject says that it reverts, if it surely does, and else "".
func quotedRevert(subject string) string {
	inner := claim{}
	if inner.readSubject(withoutPull(subject)) && inner.certain {
		return inner.quoted
	}
	return ""
}
