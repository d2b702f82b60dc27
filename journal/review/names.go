package review

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"ctxjournal/internal/codename"
	"ctxjournal/internal/git"
	"ctxjournal/journal/eventlog"
)

// findGoneNames doubts the entries that name something which the code has lost since they were written.
func (r *review) findGoneNames() error {
	named := map[string][]*eventlog.Entry{}
	for _, e := range r.entries {
		for _, name := range codename.In(r.words[e]) {
			named[name] = append(named[name], e)
		}
	}
	losses, err := r.lostNames(named)
	if err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(losses)) {
		loss := losses[name]
		for _, e := range named[name] {
			if err := r.addIfLater(e, Doubt{Reason: NameGone, Target: name, Commit: loss.Commit, File: loss.Path}); err != nil {
				return err
			}
		}
	}
	return nil
}

// lostNames finds where the code last had each name that it lacks, given the entries that have each.
func (r *review) lostNames(named map[string][]*eventlog.Entry) (map[string]codename.Loss, error) {
	if len(named) == 0 {
		return nil, nil
	}
	now, err := r.files()
	if err != nil {
		return nil, err
	}
	search := &codename.Search{Repo: r.repo, Files: now.Files, Now: now, EveryVersion: true}
	if r.Depth > 0 {
		search.Budget = codename.QuickBudget
	}
	names := slices.Sorted(maps.Keys(named))
	if r.Staged == nil {
		names = search.Narrow(names)
	}
	var users []*eventlog.Entry
	for _, name := range names {
		users = append(users, named[name]...)
	}
	var steps []git.Step
	for _, pending := range now.Pending {
		steps = append(steps, git.Step{Changes: pending.Changes})
	}
	if r.Staged == nil && len(users) > 0 {
		steps = append(steps, r.stepsSince(users)...)
	}
	var uses []codename.Use
	for _, name := range names {
		for _, e := range named[name] {
			uses = append(uses, codename.Use{Name: name, Written: len(steps), Folder: e.Scope(), Around: strings.Join(e.Paths(), " ")})
		}
	}
	losses := search.Losses(uses, steps)
	r.Partial = r.Partial || search.Partial || search.Cut
	return losses, nil
}

// stepsSince lists what each commit changed since some entries were written. It leaves out merges,
// since the commits that they brought have the same changes, and tell better whether an entry came first.
func (r *review) stepsSince(entries []*eventlog.Entry) (steps []git.Step) {
	commits, logErr := r.repo.Log(append(r.commitsSince(entries), "--no-merges", "--")...)
	changes, err := r.repo.Changes(commits)
	r.Partial = r.Partial || errors.Join(logErr, err) != nil // as in a clone without old trees
	for _, c := range commits {
		steps = append(steps, git.Step{Commit: c.ID, Changes: changes[c.ID]})
	}
	return steps
}
