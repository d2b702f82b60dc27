package statement

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
	"ctxjournal/internal/revert"
	"ctxjournal/internal/secret"
	"ctxjournal/internal/text"
	"ctxjournal/internal/trailer"
	"ctxjournal/journal/eventlog"
)

// Commit is one commit and its statements.
type Commit struct {
	*git.Commit
	Statements []*Statement
	Link       string // its pull request
	Via        string // eventlog.ViaRemember for a waiting lesson

	Stamp         string // the start of each of its source keys
	LoggedSubject string
	Prose         string // of its own message

	changes     []git.Change // nil until they are read
	alsoChanged []git.Change // by the other commits that it speaks for
}

// Any reports whether any of the commit's statements passes a test.
func (c *Commit) Any(test func(*Statement) bool) bool { return slices.ContainsFunc(c.Statements, test) }

// Day is the author's date, in the author's time zone.
func (c *Commit) Day() string { return eventlog.Day(c.When) }

// IsRevert reports whether the commit's message shows it to be a revert.
func (c *Commit) IsRevert() bool {
	return c.Any(func(s *Statement) bool { return s.Revert != nil })
}

// HasKey reports whether one of the commit's statements has this source key.
func (c *Commit) HasKey(source string) bool {
	return c.Any(func(s *Statement) bool { return s.Key == source })
}

// Caused reports whether an event was logged for this commit.
func (c *Commit) Caused(ev *eventlog.Event) bool {
	return ev.Stamp() == c.Stamp && (ev.Subject == c.LoggedSubject || c.HasKey(ev.Source))
}

// Touches reports whether the commit changed one of these files, or a file in one of these folders. Its changes have been read.
func (c *Commit) Touches(paths []string) bool {
	for _, change := range c.changes {
		if slices.ContainsFunc(paths, func(path string) bool { return files.AtOrBelow(change.Path, strings.TrimSuffix(path, "/")) }) {
			return true
		}
	}
	return false
}

// assignKeys gives each statement its source key: the commit's stamp, and a hash of its own words.
func (c *Commit) assignKeys() {
	seen := map[string]int{}
	for _, s := range c.Statements {
		words := string(s.Kind) + "\n" + eventlog.Normalise(cmp.Or(s.Written, s.Text+s.Replaces))
		switch {
		case s.Revert != nil:
			words = "revert\n" + s.Revert.Identity
		case s.Pinned:
			words = "pinned\n" + words
		}
		s.Key = c.Stamp + eventlog.Digest(words+"\n"+strconv.Itoa(seen[words]), eventlog.StampLength)
		seen[words]++
	}
}

// NewEvent starts an event that a statement causes.
func (c *Commit) NewEvent(s *Statement, e *eventlog.Entry, v eventlog.Verb) *eventlog.Event {
	ev := e.NewEvent(v, c.Day())
	ev.Subject, ev.Link, ev.Squashed, ev.Source = c.LoggedSubject, c.Link, s.SquashedSubject, s.Key
	ev.Via = c.Via
	return ev
}

// StampOf stands for a commit by its author and author time, which survive an amend, a rebase and a cherry-pick.
func StampOf(c *git.Commit) string {
	return eventlog.Digest(c.Author+"\n"+strconv.FormatInt(c.When.Unix(), 10), eventlog.StampLength)
}

// loggedSubject is a commit's subject as the log holds it.
func loggedSubject(c *git.Commit) string {
	return text.Clip(secret.Redact(text.Clean(trailer.Subject(c.Subject()))), eventlog.MaxSubject)
}

// IsSubject reports whether a subject in the log is this commit's.
func IsSubject(c *git.Commit, logged string) bool {
	return loggedSubject(c) == logged || text.Clip(text.Clean(c.Subject()), eventlog.MaxSubject) == logged // an older log may hold a credential
}

// SubjectHash names a commit inside a squash by its subject, less the number that GitHub adds.
func SubjectHash(subject string) string {
	return eventlog.Digest(strings.TrimSuffix(subject, " (#"+revert.PullOf(subject)+")"), eventlog.StampLength)
}

// PlainMessage is a commit's message in the form that entries are compared in.
func PlainMessage(c *git.Commit) string {
	return eventlog.Normalise(secret.Redact(text.Clean(c.Message)))
}

// RevertLine opens the line in which git names what a commit reverts.
const RevertLine = "This reverts commit "

// NamingTarget returns a revert with git's line restored, if its author wrote a message without it. Any other commit comes back as it is.
func NamingTarget(c *git.Commit, target string) *git.Commit {
	if target == "" || strings.Contains(c.Message, RevertLine) {
		return c
	}
	named := *c
	named.Message += "\n" + RevertLine + target + ".\n"
	return &named
}
