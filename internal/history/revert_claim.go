package history

import (
	"slices"
	"strings"

	"ctxjournal/internal/git"
	"ctxjournal/internal/text"
	"ctxjournal/internal/trailer"
)

// claim is what a message says about undoing something.
type claim struct {
	body    trailer.Body
	certain bool     // the wording is git's or GitHub's; any other needs history to bear it out
	quoted  string   // the undone commit's subject, as the subject quotes it
	loose   string   // what follows the verb in a subject that quotes nothing
	comment string   // the author's own words in the subject
	ids     []string // of the undone commits
	pulls   []string // numbers of the undone pull requests
	hints   []string // ids and "#N" that the message only mentions
}

// MayRevert is a quick test that allocates nothing. When it is false, the message states no revert.
func MayRevert(message string) bool {
	if holds(message, "e", "vert") || holds(message, "E", "VERT") || holds(message, "eap", "ply") || holds(message, "e-ap", "ply") {
		return true
	}
	subject, _, _ := strings.Cut(message, "\n")
	for _, word := range [...]string{"ndo", "ollback", "oll back", "ack out", "ackout"} {
		if strings.Contains(subject, word) {
			return true
		}
	}
	return false
}

// holds looks for start+rest by way of rest, whose first letter is rarer, and so quicker to search for.
func holds(s, start, rest string) bool {
	for {
		before, after, found := strings.Cut(s, rest)
		if !found || strings.HasSuffix(before, start) {
			return found
		}
		s = after
	}
}

var (
	// The verb, after any "type(scope):" or "[tag]", and what follows it.
	revertSubject = text.Pattern(`^((?:\[[^\]]*\] ?|[\w./-]+(?:\([^)]*\))?!?: |[^\x00-\x7f\pL]+ ?|:\w+: ?){0,2}?)` +
		`([Rr]evert(?:s|ed|ing)?|REVERT|[Rr]e-?apply|[Uu]ndo|[Rr]oll ?back|[Bb]ack ?out)((?:\([^)]*\))?!?:|\b) ?(.*)$`)
	// Git's sentence, with any further ids that a person has added to it.
	revertsCommit = text.Pattern(`(?m)(^|[.!] +)(?:This (?:commit |change |PR |patch )?)?[Rr]everts (?:the )?(?:commits?:?\s+)?(` + "`?[0-9a-f]{7,64}\\b`?" +
		`(?:(?:,? and|,|\s)\s*(?:commit )?` + "`?[0-9a-f]{7,64}\\b`?" + `)*)(?:,\s+reversing\s+changes\s+made\s+to\s+[0-9a-f]+)?(?:\s+\((?s:(.{1,300}?)),\s+\d{4}-\d\d-\d\d\))?\.?`)
	revertsPull   = text.Pattern(`(?m)^(?:This (?:PR )?r|R)everts (?:PR )?(?:[\w.-]+/[\w.-]+#|#|https://\S+/pull/)(\d+)\b\.?`)
	partlyInProse = text.Pattern(`(?im)^(?:this (?:commit |change |PR )?)?(?:(?:partially|partly) reverts|reverts (?:a )?parts? of|is a partial revert)\b`)
	hexID         = text.Pattern(`\b[0-9a-f]{7,64}\b`)
	mention       = text.Pattern(`#\d+\b|\b[0-9a-f]{7,64}\b`)
	conventional  = text.Pattern(`^(?:feat|fix|chore|docs|refactor|perf|test|build|ci|style)(?:\([^)]*\))?!?: \S`)
	// Ids and pull requests that are the verb's own object, as in "Revert #12 and #15, which broke the build".
	leadingNames = text.Pattern(`^(?:commits? |PRs? )?((?:(?:#\d+|[0-9a-f]{7,64})(?:,? and |, )?)+)(?:$|[.,:;]| [-–—(\["]| (?:which|because|since|as|due|for now)\b)`)
	refsFooter   = text.Pattern(`(?m)^Refs:[ ,0-9a-f]+\r?$`)
	partly       = text.Pattern(`(?i)^(?:partial(?:ly)?|(?:a )?parts? of|some of|most of|half of)\b|\b(?:partially|in part)\b[^"]*$|\(partial\)`)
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
	if strings.HasPrefix(body.Subject, "Merge ") {
		return nil
	}
	said := &claim{body: body}
	hasVerb := said.readSubject(withoutPull(body.Subject))
	said.readProse(hasVerb)
	if !hasVerb && len(said.ids)+len(said.pulls) == 0 || partly().MatchString(said.loose) || partlyInProse().MatchString(body.Prose) {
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

func (c *claim) readSubject(subject string) (hasVerb bool) {
	if subject != referenceTitle {
		c.comment = subject
	}
	match := revertSubject().FindStringSubmatch(subject)
	if match == nil {
		return false
	}
	verb, rest := strings.ToLower(match[2]), match[4]
	quoted, after, isQuoted := cutQuoted(rest)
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
	if number := PullOf(quoted); number != "" && !strings.HasSuffix(verb, "apply") {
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
	if match := leadingNames().FindStringSubmatch(words); match != nil {
		for _, name := range mention().FindAllString(match[1], -1) {
			if number, isPull := strings.CutPrefix(name, "#"); isPull {
				c.pulls = append(c.pulls, number)
			} else {
				c.ids = append(c.ids, name)
			}
		}
	}
}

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
		if end := strings.LastIndex(inner, marks[1]); end >= 0 && !strings.HasSuffix(inner, "…") {
			inner, after = inner[:end], inner[end+len(marks[1]):]
		}
		return strings.TrimSpace(inner), after, strings.TrimSpace(inner) != ""
	}
	return "", "", false
}

func (c *claim) readProse(hasVerb bool) {
	prose := c.body.Prose
	for _, match := range revertsCommit().FindAllStringSubmatch(prose, trailer.MaxEntries) {
		c.ids = append(c.ids, hexID().FindAllString(match[2], trailer.MaxEntries)...)
		c.certain = c.certain || strings.HasPrefix(match[0][len(match[1]):], "This reverts commit ")
		if c.quoted == "" {
			c.quoted = text.Clean(match[3])
		}
	}
	for _, match := range revertsPull().FindAllStringSubmatchIndex(prose, trailer.MaxEntries) {
		if alone := match[1] == len(prose) || prose[match[1]] == '\n'; alone || hasVerb {
			c.pulls = append(c.pulls, prose[match[2]:match[3]])
			c.certain = true
		}
	}
	if hasVerb {
		c.hints = mention().FindAllString(c.loose+" "+prose, 8)
	}
}

// identity tells this revert from others by its message alone.
func (c *claim) identity() string {
	if c.quoted != "" {
		return withoutPull(c.quoted)
	}
	if c.body.Subject != referenceTitle && c.body.Subject != "" {
		return withoutPull(c.body.Subject)
	}
	return strings.Join(slices.Concat(c.ids, c.pulls), " ")
}

// names reports whether the claim gives subject as that of the undone commit.
func (c *claim) names(subject string) bool {
	if prefix, cut := strings.CutSuffix(c.quoted, "…"); cut && strings.HasPrefix(subject, prefix) {
		return true
	}
	return c.quoted != "" && sameSubject(c.quoted, subject) || c.loose != "" && sameSubject(c.loose, subject)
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
		subject = "#" + c.pulls[0]
	}
	for {
		inner := claim{}
		if !inner.readSubject(withoutPull(subject)) || inner.quoted == "" || !inner.certain {
			return subject, reapply
		}
		subject, reapply = inner.quoted, !reapply
	}
}
