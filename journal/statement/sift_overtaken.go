package statement

import (
	"slices"
	"strings"

	"ctxjournal/internal/git"
	"ctxjournal/internal/revert"
	"ctxjournal/internal/text"
)

// An old revert is often no longer the last word, though its very lines never came back. These signs are only likely,
// so they retire nothing: they keep the revert from arriving on the page.

// isOvertaken reports whether later commits seem to have settled what a revert was about.
func (v *Sieve) isOvertaken(c *Commit, r *revert.Revert) (bool, error) {
	if r.Reapply {
		return false, nil
	}
	if r.IsAboutVersion() && v.versionMovedOn(c) {
		return true, nil
	}
	return v.wasTriedAgain(c, r)
}

// retryReach is how many commits after a revert are searched for another try.
const retryReach = 2000

// wasTriedAgain reports whether a later commit changes one of the same files, and has much the same title as the undone one
// or cites it or the revert.
func (v *Sieve) wasTriedAgain(c *Commit, r *revert.Revert) (bool, error) {
	undone, place := revert.TitleOf(r.Subject), slices.Index(v.history.Graph.Commits, c.Commit)
	citations := r.Citations(c.Commit)
	var tries []*git.Commit
	if v.lowerWork == nil {
		v.lowerWork = make([]string, len(v.history.Graph.Commits))
	}
	for i := max(0, place-retryReach); i < place; i++ {
		later := v.history.Graph.Commits[i]
		if v.lowerWork[i] == "" {
			v.lowerWork[i] = strings.ToLower(v.workOf(later))
		}
		isAlike := undone.MayBeLike(v.lowerWork[i]) && undone.IsLike(revert.TitleOf(v.workOf(later)))
		if (isAlike || revert.Cites(later.Message, citations)) && v.isLaterWork(later, c) {
			tries = append(tries, later)
		}
	}
	if len(tries) == 0 {
		return false, nil
	}
	changes, err := v.history.Repo.Changes(tries)
	isShared := func(change git.Change) bool {
		return !v.history.cfg.Has(change.Path) && c.Touches([]string{change.Path})
	}
	return slices.ContainsFunc(tries, func(try *git.Commit) bool { return slices.ContainsFunc(changes[try.ID], isShared) }), err
}

// isLaterWork reports whether a commit was written after a revert, and is neither a merge nor one more revert.
func (v *Sieve) isLaterWork(later *git.Commit, c *Commit) bool {
	stated := v.history.read[later.ID]
	revertsToo := stated != nil && stated.Any(func(s *Statement) bool { return s.Revert != nil && !s.Revert.Reapply })
	return later.When.After(c.When) && len(later.Parents) == 1 && !revertsToo
}

// workOf is a commit's subject or, for a reapply, that of the change which it brings back.
func (v *Sieve) workOf(c *git.Commit) string {
	if stated := v.history.read[c.ID]; stated != nil {
		for _, s := range stated.Statements {
			if s.Revert != nil && s.Revert.Reapply {
				return s.Revert.Subject
			}
		}
	}
	subject, _, _ := strings.Cut(c.Message, "\n")
	return subject
}

// The limits on the files that are read for a version. Larger ones are lock files, which follow some other file.
const (
	maxVersionFiles = 8
	maxVersionBytes = 64 << 10
)

// versionMovedOn reports whether one of a revert's files no longer has any of the lines with a number that the revert put back.
func (v *Sieve) versionMovedOn(c *Commit) bool {
	for _, change := range c.changes[:min(maxVersionFiles, len(c.changes))] {
		if change.Status != 'M' || v.history.cfg.Has(change.Path) {
			continue
		}
		before, now := v.numberedLines(c.FirstParent(), change.Path), v.numberedLines(v.tip(), change.Path)
		if len(before) == 0 || len(now) == 0 {
			continue
		}
		putBack := slices.DeleteFunc(v.numberedLines(c.ID, change.Path), func(line string) bool { return slices.Contains(before, line) })
		if len(putBack) > 0 && !slices.ContainsFunc(putBack, func(line string) bool { return slices.Contains(now, line) }) {
			return true
		}
	}
	return false
}

// numberedLines lists a file's lines that have a digit, without their indentation or a comma at the end.
func (v *Sieve) numberedLines(commit, file string) []string {
	content, _ := v.history.Repo.At(commit).ReadUpTo(file, maxVersionBytes) // one that is absent or too large shows nothing
	var lines []string
	for line := range strings.Lines(content) {
		if text.HasDigit(line) {
			lines = append(lines, strings.Trim(line, " \t\r\n,"))
		}
	}
	return lines
}
