package statement

import (
	"slices"
	"time"

	"ctxjournal/internal/commitgraph"
	"ctxjournal/internal/config"
	"ctxjournal/internal/git"
	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/waiting"
)

// OfLesson reads a waiting lesson as a commit that git never made, which has no subject and changed the lesson's paths.
// Its stamp is its own, so whatever becomes of the commit that carries it says nothing about it.
func OfLesson(l waiting.Lesson, cfg config.Config) *Commit {
	c := &Commit{
		Commit: &git.Commit{When: l.When}, Statements: statementsOf(l.Body, nil, nil), Via: eventlog.ViaRemember,
		Stamp: eventlog.Digest(l.When.UTC().Format(time.RFC3339Nano), eventlog.StampLength),
	}
	c.SetPaths(slices.DeleteFunc(slices.Clone(l.Paths), cfg.Has)...)
	c.assignKeys()
	return c
}

// OfLessons reads waiting lessons as a history.
func OfLessons(repo *git.Repo, cfg config.Config, lessons []waiting.Lesson) *History {
	h := &History{Graph: commitgraph.New(nil), Repo: repo, cfg: cfg}
	for _, l := range lessons {
		h.Commits = append(h.Commits, OfLesson(l, cfg))
	}
	return h
}
