package action

import (
	"errors"
	"fmt"
	"io/fs"

	"ctxjournal/internal/git"
)

// A shallow repository is deepened in steps, without files' content, until it shows what is needed.
const (
	firstDepth = 32
	depthStep  = 8
	// searchDepth ends the search for a commit that may not be in this history at all.
	searchDepth = 2048
)

// Where fetched refs are kept.
const (
	fetched    = "refs/fetched/"
	tipRef     = fetched + "tip"
	markRef    = fetched + "state/mark"
	journalRef = fetched + "journal/branch"
)

// source is a set of refspecs, fetched together.
type source []string

// journalBranch is a pattern, since git fails on a plain name that the remote lacks.
func (j *job) journalBranch() string { return "+refs/heads/" + j.branch + "*:" + journalRef + "*" }

func (j *job) fetch(from source) error {
	j.depth = max(j.depth, firstDepth)
	if err := j.repo.Fetch(j.depth, from...); err != nil {
		return fmt.Errorf("fetching history: %w", err)
	}
	return nil
}

// deepen fetches more history until enough says so, the clone is whole, or the depth has reached a limit other than 0.
func (j *job) deepen(from source, limit int, enough func() (bool, error)) (bool, error) {
	for {
		if done, err := enough(); done || err != nil || !j.repo.Shallow || limit > 0 && j.depth >= limit || j.depth > 1<<24 {
			return done, err
		}
		j.depth *= depthStep
		if err := j.fetch(from); err != nil {
			return false, err
		}
	}
}

// resolve gives a ref's commit, or nil.
func (j *job) resolve(name string) (*git.Commit, error) {
	c, err := j.repo.Commit(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return c, err
}

// contains reports whether the clone shows id in the history of tip.
func (j *job) contains(tip, id string) (bool, error) {
	if !isCommit(tip) || !isCommit(id) {
		return false, nil
	}
	if c, err := j.resolve(id); c == nil {
		return false, err
	}
	return j.repo.Reaches([]string{tip}, id)
}

// search is contains, after fetching as much as that takes.
func (j *job) search(from source, limit int, tip, id string) (bool, error) {
	if !isCommit(tip) || !isCommit(id) {
		return false, nil
	}
	return j.deepen(from, limit, func() (bool, error) { return j.contains(tip, id) })
}
