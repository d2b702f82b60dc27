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
	for _, word := range [...]string{"evert", "EVERT", "eapply", "e-apply"} {
		if strings.Contains(message, word) {
			return true
		}
	}
	subject, _, _ := strings.Cut(message, "\n")
	for _, word := range [...]string{"ndo", "ollback", "oll back", "ack out", "ackout"} {
		if strings.Contains(subject, word) {
			return true
		}
	}
	return false
}

var (
	// The verb, after any "type(scope):" or "[tag]", and what follows it.
	revertSubject = text.Pattern(`^((?:\[[^\]]*\] ?|[\w./-]+(?:\([^)]*\))?!?: |[^\x00-\x7f\pL]+ ?|:\w+: ?){0,2}?)` +
		`([Rr]evert(?:s|ed|ing)?|REVERT|[Rr]e-?apply|[Uu]ndo|[Rr]oll ?back|[Bb]ack ?out)((?:\([^)]*\))?!?:|\b) ?(.*)$`)
	// Git's sentence, with any further ids that a person has added to it.
	revertsCommit = text.Pattern(`(?m)(?:^|[.!] +)(?:This (?:commit |change |PR |patch )?)?[Rr]everts (?:the )?(?:commits?:?\s+)?(` + "`?[0-9a-f]{7,64}\\b`?" +
		`(?:(?:,? and|,|\s)\s*(?:commit )?` + "`?[0-9a-f]{7,64}\\b`?" + `)*)(?:,\s+reversing\s+changes\s+made\s+to\s+[0-9a-f]+)?(?:\s+\((?s:(.{1,300}?)),\s+\d{4}-\d\d-\d\d\))?\.?`)
	revertsPull = text.Pattern(`(?m)^(?:This (?:PR )?r|R)everts (?:PR )?(?:[\w.-]+/[\w.-]+#|#|https://\S+/pull/)(\d+)\b\.?`)
	hexID       = text.Pattern(`\b[0-9a-f]{7,64}\b`)
	mention     = text.Pattern(`#\d+\b|\b[0-9a-f]{7,64}\b`)
	pullSuffix  = text.Pattern(` ?\(#(\d+)\)$`)
	mergedPull  = text.Pattern(`^Merge pull request #(\d+) `)
	partly      = text.Pattern(`(?i)^(?:partial(?:ly)?|(?:a )?parts? of|some of|most of|half of)\b|\b(?:partially|in part)\b[^"]*$|\(partial\)`)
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
	if !hasVerb && len(said.ids)+len(said.pulls) == 0 || said.quoted == "" && partly().MatchString(said.loose) {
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
	for _, body := range slices.Backward(bodies) {
		if said := readClaim(body); said != nil {
			return said
		}
	}
	return nil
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
	default:
		c.loose = rest
		c.certain = verb == "revert" && match[1] == "" && match[3] != ""
		return true
	}
	c.comment = strings.TrimLeft(after, " :;,.-–—")
	// A short quotation inside a sentence is a name, as in: Revert "strict" mode to its default.
	c.certain = c.comment == "" || strings.Contains(quoted, " ") && strings.HasPrefix(verb, "re")
	if number := pullOf(quoted); number != "" && !strings.HasSuffix(verb, "apply") {
		c.pulls = append(c.pulls, number)
	}
	return true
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
		return inner, after, inner != ""
	}
	return "", "", false
}

func (c *claim) readProse(hasVerb bool) {
	prose := c.body.Prose
	for _, match := range revertsCommit().FindAllStringSubmatch(prose, trailer.MaxEntries) {
		c.ids = append(c.ids, hexID().FindAllString(match[1], trailer.MaxEntries)...)
		c.certain = c.certain || strings.HasPrefix(match[0], "This reverts commit ")
		if c.quoted == "" {
			c.quoted = text.Clean(match[2])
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
	if c.comment != "" {
		return c.comment
	}
	return strings.Join(c.ids, " ")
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
	if subject == "" {
		subject = c.loose
	}
	if subject == "" {
		subject = strings.Join(c.ids, ", ")
	}
	for {
		inner := claim{}
		if !inner.readSubject(withoutPull(subject)) || inner.quoted == "" || !inner.certain {
			return subject, reapply
		}
		subject, reapply = inner.quoted, !reapply
	}
}

// pullOf returns the number of the pull request that a subject says it came from.
func pullOf(subject string) string {
	if strings.HasPrefix(subject, "Merge pull request #") {
		if match := mergedPull().FindStringSubmatch(subject); match != nil {
			return match[1]
		}
	}
	if bare := withoutPull(subject); len(bare) < len(subject) {
		return strings.Trim(subject[len(bare):], " (#)")
	}
	return ""
}

// withoutPull drops the " (#N)" that GitHub adds to a squash's subject.
func withoutPull(subject string) string {
	digits, closes := strings.CutSuffix(subject, ")")
	bare, opens := strings.CutSuffix(strings.TrimRight(digits, "0123456789"), "(#")
	if !closes || !opens || strings.HasSuffix(digits, "#") {
		return subject
	}
	return strings.TrimRight(bare, " ")
}

// subjectKey is equal for the spellings of one subject: with and without pull request numbers, and in either of git's
// wordings of a reverted revert.
func subjectKey(subject string) string {
	for bare := withoutPull(subject); bare != subject; bare = withoutPull(subject) {
		subject = bare
	}
	if inner, found := strings.CutPrefix(subject, `Reapply "`); found {
		return `Revert "Revert "` + inner + `"`
	}
	return subject
}

func sameSubject(a, b string) bool { return subjectKey(a) == subjectKey(b) }

// title is a commit's subject or, for GitHub's merge commit, the title of its pull request.
func title(c *git.Commit) string {
	subject := c.Subject()
	if strings.HasPrefix(subject, "Merge pull request #") {
		_, body, _ := strings.Cut(c.Message, "\n")
		if line, _, _ := strings.Cut(strings.TrimSpace(body), "\n"); line != "" {
			subject = line
		}
	}
	return text.Clean(subject)
}
