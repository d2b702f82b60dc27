package statement

import (
	"path"
	"slices"

	"ctxjournal/internal/dates"
	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
	"ctxjournal/internal/pathhistory"
	"ctxjournal/journal/eventlog"
)

// LogOnly is why a statement that is read from history is no lesson for the page.
type LogOnly string

// The reasons.
const (
	NoReason       LogOnly = "noReason"       // a revert that explains nothing
	FilesGone      LogOnly = "filesGone"      // a revert in code that the project no longer has
	Overtaken      LogOnly = "overtaken"      // an old revert that later commits seem to have settled
	Housekeeping   LogOnly = "housekeeping"   // an old revert that only put a branch in order
	BeforeAdoption LogOnly = "beforeAdoption" // a Decision: line that was written for some other reader
)

// Sieve tells the lessons in a range of history from the rest. It asks git only when a statement needs that.
type Sieve struct {
	history *History
	all     bool // the range is all of history
	bounded bool // it starts at adoption
	today   string

	sinceAdoption map[string]bool // by commit id
	lowerWork     []string        // workOf the commits of the history, in lower case, as far as it was needed
	tipFolders    *files.FolderCache
	tipNames      map[string]int // how many files at the tip have each base name
}

// NewSieve is for a history that was read from a range which ends at HEAD.
func NewSieve(h *History, r Range, today string) *Sieve {
	return &Sieve{history: h, all: r.All, bounded: r == Range{}, today: today}
}

// LogOnly says why a statement gets no bullet, or is "" if it gets one. The changes of its commit have been read.
// With no sieve, every statement gets one.
func (v *Sieve) LogOnly(c *Commit, s *Statement) (LogOnly, error) {
	switch {
	case v == nil:
		return "", nil
	case s.Kind == eventlog.Decision:
		early, err := v.isBeforeAdoption(c)
		return reasonIf(early, BeforeAdoption), err
	case s.Kind == eventlog.Revert:
		return v.siftRevert(c, s)
	}
	return "", nil
}

func (v *Sieve) siftRevert(c *Commit, s *Statement) (LogOnly, error) {
	isOld := s.Until == "" && dates.AddDays(c.Day(), eventlog.ReasonlessDays) < v.today
	if !s.Revert.HasReason() && (v.all || isOld) {
		return NoReason, nil
	}
	if gone, err := v.filesAreGone(c); gone || err != nil {
		return FilesGone, err
	}
	if !isOld || v.bounded {
		return "", nil
	}
	if s.Revert.IsHousekeeping() || s.SquashedSubject != "" && s.Revert.IsUnnamed() {
		return Housekeeping, nil
	}
	overtaken, err := v.isOvertaken(c, s.Revert)
	return reasonIf(overtaken, Overtaken), err
}

// tip is the id of the newest commit.
func (v *Sieve) tip() string { return v.history.Graph.Commits[0].ID }

func reasonIf(holds bool, reason LogOnly) LogOnly {
	if holds {
		return reason
	}
	return ""
}

func (v *Sieve) isBeforeAdoption(c *Commit) (bool, error) {
	if v.bounded || v.sinceAdoption != nil {
		return !v.bounded && !v.sinceAdoption[c.ID], nil
	}
	v.sinceAdoption = map[string]bool{}
	selection, err := Select(v.history.Repo, v.history.cfg.Location, "HEAD", Range{})
	if err == nil && selection.Args != nil {
		err = v.history.Repo.EachCommit(func(later *git.Commit) bool {
			v.sinceAdoption[later.ID] = true
			return true
		}, selection.Args...)
	}
	return !v.sinceAdoption[c.ID], err
}

// renameReach is how many of the latest commits are read to tell a deleted file from a renamed one.
const renameReach = 300

// filesAreGone reports whether later commits deleted every file that a revert left in place.
// Files that it deleted itself do not count: its lesson is about their absence.
func (v *Sieve) filesAreGone(c *Commit) (bool, error) {
	if v.tipFolders == nil {
		folders := files.NewFolderCache(v.history.Repo.At(v.tip()))
		v.tipFolders = &folders
	}
	tip := v.tipFolders
	var left []string
	for _, change := range c.changes {
		if change.Status != 'D' && !v.history.cfg.Has(change.Path) {
			left = append(left, change.Path)
		}
	}
	if len(left) == 0 || slices.ContainsFunc(left, tip.Exists) {
		return false, nil
	}
	if slices.Contains(v.history.Graph.Commits[:min(renameReach, len(v.history.Graph.Commits))], c.Commit) {
		deleted, err := pathhistory.Deletions(v.history.Repo, v.tip(), left, tip.Exists, renameReach)
		return len(deleted) == len(left), err
	}
	moved, err := v.mayHaveMoved(left)
	return !moved, err
}

// mayHaveMoved reports whether the tip has just one file with the name of one of these, as after its folder was moved.
func (v *Sieve) mayHaveMoved(absent []string) (bool, error) {
	if v.tipNames == nil {
		paths, err := v.history.Repo.At(v.tip()).Paths()
		if err != nil {
			return false, err
		}
		v.tipNames = map[string]int{}
		for _, file := range paths {
			v.tipNames[path.Base(file)]++
		}
	}
	return slices.ContainsFunc(absent, func(file string) bool { return v.tipNames[path.Base(file)] == 1 }), nil
}
