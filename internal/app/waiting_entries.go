package app

import (
	"fmt"
	"slices"
	"strings"

	"ctxjournal/internal/files"
	"ctxjournal/internal/text"
	"ctxjournal/internal/trailer"
	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/page"
	"ctxjournal/journal/statement"
	"ctxjournal/journal/waiting"
)

// An entry that waits is not in the journal's files, and where the Action writes it must not be put there.
// So `pin` and `retire` leave one more lesson, and `forget` deletes the lessons' files.

// waitingChange is what a command does to the entries that wait.
type waitingChange struct {
	lessons        []waiting.Lesson // all that wait
	added, removed []waiting.Lesson
	done           []string
	rest           []string // the ids that are left to change in the journal's files
}

// waitingEntryChange plans what becomes of one entry.
type waitingEntryChange func(*waitingChange, *eventlog.Entry) error

// changeWaiting plans a change to those of the entries that wait.
func (w *Workspace) changeWaiting(ids []string, change waitingEntryChange) (*waitingChange, error) {
	c := &waitingChange{lessons: w.WaitingLessons()}
	j, err := w.journalWithWaiting()
	if err != nil {
		return nil, err
	}
	changed := map[*eventlog.Entry]bool{}
	for _, id := range ids {
		switch e := j.Entry(strings.ToLower(id)); {
		case e == nil || !e.Waiting:
			c.rest = append(c.rest, id)
		case !changed[e]:
			changed[e] = true
			if err := change(c, e); err != nil {
				return nil, err
			}
		}
	}
	return c, nil
}

func (w *Workspace) addLesson(c *waitingChange, paths []string, t trailer.Trailer) {
	lesson := w.newLesson(paths, []trailer.Trailer{t}, slices.Concat(c.lessons, c.added))
	c.added = append(c.added, lesson)
}

func (w *Workspace) pinWaiting(c *waitingChange, e *eventlog.Entry) error {
	if e.Pinned && e.Holds() && e.Until == "" {
		c.done = append(c.done, e.ID+" is pinned already")
		return nil
	}
	w.addLesson(c, e.Paths(), trailer.Trailer{Kind: trailer.Pinned, Text: e.Text})
	c.done = append(c.done, "pinned "+e.ID+" "+text.Clip(e.Text, page.Excerpt))
	return nil
}

func (w *Workspace) retireWaiting(c *waitingChange, e *eventlog.Entry) error {
	if !e.Holds() {
		c.done = append(c.done, e.ID+" is retired already")
		return nil
	}
	w.addLesson(c, nil, trailer.Trailer{Kind: trailer.Replaces, Text: e.ID})
	c.done = append(c.done, "retired "+e.ID+" "+text.Clip(e.Text, page.Excerpt))
	return nil
}

func (w *Workspace) forgetWaiting(c *waitingChange, e *eventlog.Entry) error {
	written, err := w.journal()
	if err != nil {
		return err
	}
	own := slices.DeleteFunc(slices.Clone(c.lessons), func(l waiting.Lesson) bool {
		isOnlyAboutIt := !l.StatesEntry() && l.Body.Trailers[0].Text == e.ID
		return !isOnlyAboutIt && !w.statesEntry(l, e)
	})
	c.removed = append(c.removed, own...)
	_, err = written.Find(e.ID)
	switch isWritten := err == nil; {
	case isWritten:
		c.rest = append(c.rest, e.ID)
	case e.HasEvent(func(ev *eventlog.Event) bool { return ev.Verb.States() && ev.Via == "" }):
		return fmt.Errorf("%s comes from the message of a commit that is not merged yet; take its trailer out with `git commit --amend` or `git rebase -i`", e.ID)
	default:
		c.done = append(c.done, "forgot "+e.ID+", which had not reached the journal")
	}
	for _, l := range own {
		if isStaged, _ := w.Repo.Has(":" + l.File); isStaged {
			c.done = append(c.done, "git still has its file; stage the deletion with `"+w.atTop("git add "+text.ShellWord(l.File))+"`")
		}
	}
	return nil
}

// statesEntry reports whether a lesson is among those that state an entry.
func (w *Workspace) statesEntry(l waiting.Lesson, e *eventlog.Entry) bool {
	lesson := statement.OfLesson(l, w.Config)
	return e.HasEvent(func(ev *eventlog.Event) bool { return ev.Verb.States() && lesson.HasKey(ev.Source) })
}

func (w *Workspace) waitingEdits(c *waitingChange) []files.Edit {
	edits := w.removalsFromWorkTree(c.removed)
	for _, l := range c.added {
		edits = append(edits, l.Creation())
	}
	return edits
}
