package journal

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"ctxjournal/internal/commitgraph"
	"ctxjournal/internal/config"
	"ctxjournal/internal/git"
	"ctxjournal/internal/revert"
	"ctxjournal/internal/secret"
	"ctxjournal/internal/text"
	"ctxjournal/internal/trailer"
)

// History is what a run of commits says to the journal.
type History struct {
	Stated []*Stated // oldest first; only the commits that state something
	Notes  []string  // a line for each message that was refused
	Hooked bool      // its one commit has just been made, and the hooks know what it replaces
	Picked bool      // its one commit has just been cherry-picked

	// User is the e-mail address of whoever captures. When it is set, other authors' entries are
	// shown in full and cannot retire a pinned one. The Action has rules of its own, and leaves it empty.
	User string
	// Copied is the commits whose messages were copied into its one commit, as by a squash in a rebase.
	Copied []*git.Commit

	repo    *git.Repo
	cfg     config.Config
	pairing *revert.Pairing
	read    map[string]*Stated
	commits []*git.Commit // all that count, whether or not they state something
	moves   []git.Move    // of HEAD; read on first use
}

// Stated is one commit and its statements, which a caller may adjust before they are captured.
type Stated struct {
	*git.Commit
	Statements []*Statement
	Link       string // its pull request

	stamp, subject string
	prose          string // of its own message
	changes        []git.Change
	diffed         bool
}

// Statement is one trailer, or the fact of a revert.
type Statement struct {
	Kind     Kind   // of the entry that it makes; "" when it makes none
	Text     string // of that entry
	Pinned   bool
	Unlisted bool   // for the log only: it gets no bullet
	Replaces string // the id or words of Memory-Replaces
	Revert   *revert.Revert

	key      string
	written  string       // its words with their credential, if they had one, so that its key is the same to every version
	squashed string       // for a commit inside a squash, a hash of that commit's subject
	context  string       // the prose of the commit, for a record
	body     []*Statement // all that its own commit message states, when it is one of several in a squash
	within   []*Statement // what it reverts inside that squash
}

// ReadHistory reads the statements of commits, which are newest first with parents after children.
func ReadHistory(repo *git.Repo, cfg config.Config, commits []*git.Commit) (*History, error) {
	h := &History{repo: repo, cfg: cfg, read: map[string]*Stated{}, pairing: revert.NewPairing(repo, commits)}
	h.pairing.Ignore = h.isJournal
	var err error
	if h.commits, err = h.kept(commits); err != nil {
		return nil, err
	}
	for _, c := range slices.Backward(h.commits) {
		if !MayState(c, cfg) {
			continue
		}
		stated, err := h.of(c)
		if err != nil {
			return nil, err
		}
		if len(stated.Statements) > 0 {
			h.Stated = append(h.Stated, stated)
		}
	}
	return h, nil
}

// Without takes one commit out of the history.
func (h *History) Without(commit string) {
	h.Stated = slices.DeleteFunc(h.Stated, func(c *Stated) bool { return c.ID == commit })
	h.commits = slices.DeleteFunc(slices.Clone(h.commits), func(c *git.Commit) bool { return c.ID == commit })
}

// kept leaves out the commits that teach nothing, since their merge discarded or vendored them.
func (h *History) kept(commits []*git.Commit) ([]*git.Commit, error) {
	return commitgraph.Kept(h.repo, commits, func(c *git.Commit) bool { return MayState(c, h.cfg) }, h.isJournal)
}

// otherAuthor returns who wrote a statement, if that may be someone other than the user.
func (h *History) otherAuthor(c *Stated, s *Statement) (author string, isOther bool) {
	authors := []string{c.Author}
	if s.squashed != "" {
		for _, match := range squashedAuthor().FindAllStringSubmatch(c.Message, -1) {
			authors = append(authors, match[1])
		}
	}
	for _, source := range h.Copied {
		if strings.Contains(normalise(secret.Redact(text.Clean(source.Message))), normalise(s.Text+s.Replaces)) {
			authors = append(authors, source.Author)
		}
	}
	i := slices.IndexFunc(authors, func(author string) bool { return !strings.EqualFold(author, h.User) })
	if h.User == "" || i < 0 {
		return "", false
	}
	return text.Clean(authors[i]), true
}

// squashedAuthor finds the authors that `git merge --squash` lists.
var squashedAuthor = text.Pattern(`(?m)^Author: .*<(.*)>\s*$`)

// MayState is a quick test. When it is false, the commit says nothing to the journal.
func MayState(c *git.Commit, cfg config.Config) bool {
	return trailer.Mentions(c.Message, cfg.Trailers) || revert.MayRevert(c.Message)
}

// of reads any commit, once.
func (h *History) of(c *git.Commit) (*Stated, error) {
	if stated := h.read[c.ID]; stated != nil {
		return stated, nil
	}
	stated := &Stated{Commit: c, subject: loggedSubject(c)}
	stated.stamp = stampOf(c)
	h.read[c.ID] = stated
	bodies, err := h.pairing.Parse(c, h.cfg.Trailers)
	if tooLong, tooMany := new(trailer.TooLongError), new(trailer.TooManyError); errors.As(err, &tooLong) || errors.As(err, &tooMany) {
		h.Notes = append(h.Notes, fmt.Sprintf("%s was not read: %v", git.Short(c.ID), err))
		return stated, nil
	} else if err != nil {
		return nil, err
	}
	perBody := make([][]*Statement, len(bodies))
	for i, body := range bodies {
		reverted, err := h.pairing.Revert(c, bodies, i)
		if err != nil {
			return nil, err
		}
		perBody[i] = statementsOf(body, reverted, perBody)
		stated.Statements, stated.prose = append(stated.Statements, perBody[i]...), body.Prose
		for _, s := range perBody[i] {
			if i < len(bodies)-1 {
				s.squashed = squashedSubject(loggedSubject(&git.Commit{Message: body.Subject}))
			}
		}
	}
	stated.assignKeys()
	return stated, nil
}

const (
	maxSubject  = 120
	stampLength = 6
)

// loggedSubject is a commit's subject as the log holds it.
func loggedSubject(c *git.Commit) string {
	return text.Clip(secret.Redact(text.Clean(c.Subject())), maxSubject)
}

func stampOf(c *git.Commit) string {
	return digest(c.Author+"\n"+strconv.FormatInt(c.When.Unix(), 10), stampLength)
}

// assignKeys gives each statement its source key: a stamp of the author and author time, which
// survive rebase and cherry-pick, and a hash of its own words.
func (c *Stated) assignKeys() {
	seen := map[string]int{}
	for _, s := range c.Statements {
		words := string(s.Kind) + "\n" + normalise(cmp.Or(s.written, s.Text+s.Replaces))
		switch {
		case s.Revert != nil:
			words = "revert\n" + s.Revert.Identity
		case s.Pinned:
			words = "pinned\n" + words
		}
		s.key = c.stamp + digest(words+"\n"+strconv.Itoa(seen[words]), stampLength)
		seen[words]++
	}
}

func statementsOf(body trailer.Body, reverted *revert.Revert, earlier [][]*Statement) []*Statement {
	var statements []*Statement
	silent := slices.ContainsFunc(body.Trailers, func(t trailer.Trailer) bool { return t.Kind == trailer.None })
	if reverted != nil {
		s := &Statement{Kind: Revert, Text: revertText(reverted), Revert: reverted}
		s.Unlisted = reverted.Reason == "" && (reverted.Reapply || len(reverted.Within) > 0)
		if silent {
			s.Kind, s.Text = "", ""
		}
		for _, i := range reverted.Within {
			s.within = append(s.within, earlier[i]...)
		}
		statements = append(statements, s)
	}
	for _, t := range body.Trailers {
		switch t.Kind {
		case trailer.Memory, trailer.Pinned:
			statements = append(statements, &Statement{Kind: Memory, Text: trailerText(t, t.Text), Pinned: t.Kind == trailer.Pinned, written: trailerText(t, t.Unredacted)})
		case trailer.Decision:
			statements = append(statements, &Statement{Kind: Decision, Text: t.Text, Unlisted: silent, context: body.Prose, written: t.Unredacted})
		case trailer.Replaces:
			statements = append(statements, &Statement{Replaces: t.Text, written: t.Unredacted})
		case trailer.None:
		}
	}
	for _, s := range statements {
		s.body = statements
	}
	return statements
}

// trailerText keeps a team's own key, since `Ruled-out: Redis` means nothing without it.
func trailerText(t trailer.Trailer, words string) string {
	if t.Extra && words != "" {
		return t.Key + ": " + words
	}
	return words
}

func revertText(r *revert.Revert) string {
	words := "Reverted"
	if r.Reapply {
		words = "Reapplied"
	}
	if subject := secret.Redact(text.Clean(r.Subject)); subject != "" {
		words += ` "` + subject + `"`
	} else {
		words += " an earlier change"
	}
	if reason := secret.Redact(text.Clean(r.Reason)); reason != "" {
		return words + ": " + reason
	}
	return words + "."
}

// day is the author's date, in the author's time zone.
func (c *Stated) day() string { return Day(c.When) }

// undone reads the commits that a revert undoes, and for a merge all that it brought in.
func (h *History) undone(s *Statement) ([]*Stated, error) {
	var all []*Stated
	for _, target := range s.Revert.Undoes {
		commits, err := h.pairing.Brought(target)
		if err == nil {
			slices.Reverse(commits)
			commits, err = h.kept(commits)
		}
		if err != nil {
			return nil, err
		}
		for _, c := range slices.Backward(commits) {
			stated, err := h.of(c)
			if err != nil {
				return nil, err
			}
			all = append(all, stated)
		}
	}
	return all, nil
}

// Wants says how much older history could change what the reverts are paired with.
func (h *History) Wants() revert.HistoryNeed { return h.pairing.Needs }

// Reverts lists the reverts among the statements.
func (h *History) Reverts() []*revert.Revert {
	var reverts []*revert.Revert
	for _, c := range h.Stated {
		for _, s := range c.Statements {
			if s.Revert != nil {
				reverts = append(reverts, s.Revert)
			}
		}
	}
	return reverts
}
