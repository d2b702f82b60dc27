package app

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"ctxjournal/internal/config"
	"ctxjournal/internal/files"
	"ctxjournal/internal/secret"
	"ctxjournal/internal/text"
	"ctxjournal/internal/trailer"
	"ctxjournal/journal"
	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/page"
	"ctxjournal/journal/prune"
	"ctxjournal/journal/waiting"
)

// RememberOptions is a lesson, with all that a commit's trailers could say of it.
type RememberOptions struct {
	Text     string
	Paths    []string // the files or folders that it is about
	Replaces []string // each is the id or some words of one entry
	Until    string   // its last day
	Pin      bool
	Decision bool
	DryRun   bool
}

// RememberResult is what became of a lesson.
type RememberResult struct {
	ID       string   `json:"id"`
	File     string   `json:"file,omitempty"` // where it waits; "" if the journal had it already
	Replaces []string `json:"replaces"`       // the ids

	Edits []files.Edit `json:"-"`
	Done  []string     `json:"-"` // what happened, a line each
	Notes []string     `json:"-"` // warnings and advice
}

// Remember leaves a lesson in a file of its own, for the next commit. It takes no lock and needs no write in the git directory.
func (w *Workspace) Remember(o RememberOptions) (*RememberResult, error) {
	result := &RememberResult{Replaces: []string{}}
	o, err := w.checkLesson(o, result)
	if err != nil {
		return nil, err
	}
	others := w.WaitingLessons()
	tx, err := w.beginWithWaiting(others)
	if err != nil {
		return nil, err
	}
	if err := tx.NeedLog(); err != nil {
		return nil, err
	}
	lesson := w.newLesson(o.Paths, o.trailers(nil), others)
	if !lesson.StatesEntry() {
		return nil, fmt.Errorf("%q is no lesson, so nothing is remembered; say in a sentence what a later reader should know", text.Clip(o.Text, page.Excerpt))
	}
	if result.ID, err = tx.IDOf(lesson); err != nil {
		return nil, err
	}
	replaced, err := findReplaced(tx, o.Replaces, result.ID)
	if err != nil {
		return nil, err
	}
	shown := tx.Shown(result.ID)
	if len(replaced) == 0 && o.addsNothingTo(shown) {
		result.Done = []string{result.ID + " is remembered already"}
		return result, nil
	}
	o = o.withEarlierOptions(shown)
	result.Done = []string{"remembered " + result.ID + "; " + w.whenLessonsLand()}
	for _, e := range replaced {
		result.Replaces = append(result.Replaces, e.ID)
		result.Done = append(result.Done, "it replaces "+e.ID+" "+text.Clip(e.Text, page.Excerpt))
	}
	lesson = w.newLesson(o.Paths, o.trailers(result.Replaces), others)
	advice, err := w.tryLesson(tx, lesson, result.ID)
	if err != nil {
		return nil, err
	}
	result.File, result.Edits, result.Notes = lesson.File, []files.Edit{lesson.Creation()}, append(result.Notes, advice...)
	if err := w.writeWithLessons(o.DryRun, result.Edits, []waiting.Lesson{lesson}, nil); err != nil {
		return nil, fmt.Errorf("%w; nothing is remembered, so run this again with permission to write in %s, or put a `Memory:` trailer in your next commit",
			err, filepath.Join(w.Repo.Root, w.Config.Waiting()))
	}
	return result, nil
}

// findReplaced resolves each --replaces to its entry now, so that a mistake is reported while its author can still mend it.
func findReplaced(tx *journal.Transaction, queries []string, successor string) (replaced []*eventlog.Entry, err error) {
	for _, query := range queries {
		e, err := tx.ToReplace(secret.Redact(text.Clean(query)), successor)
		if err != nil {
			return nil, err
		}
		if e != nil && !slices.ContainsFunc(replaced, func(other *eventlog.Entry) bool { return other.ID == e.ID }) {
			replaced = append(replaced, e)
		}
	}
	return replaced, nil
}

// addsNothingTo reports whether there is an entry, and it has all that the options ask for.
func (o RememberOptions) addsNothingTo(e *eventlog.Entry) bool {
	if e == nil {
		return false
	}
	addsPin := o.Pin && !e.Pinned
	addsRecord := o.Decision && e.Kind != eventlog.Decision
	addsLastDay := o.Until != "" && o.Until != e.Until
	addsPath := slices.ContainsFunc(o.Paths, func(file string) bool { return !slices.Contains(e.Paths(), file) })
	changesEntry := addsPin || addsRecord || addsLastDay
	return !changesEntry && !addsPath
}

// withEarlierOptions adds to the options what an entry has from earlier ones, since a new statement takes the place of the old.
func (o RememberOptions) withEarlierOptions(e *eventlog.Entry) RememberOptions {
	if e == nil {
		return o
	}
	if !o.Pin { // as `pin` does, that drops the last day
		o.Until = cmp.Or(o.Until, e.Until)
	}
	if stated := e.LastStatement(); stated != nil && stated.Via == eventlog.ViaRemember {
		o.Paths = slices.Compact(slices.Sorted(slices.Values(slices.Concat(e.Paths(), o.Paths))))
	}
	return o
}

// trailers writes the lesson as a commit's trailers. replaced has the ids of the entries that it replaces.
func (o RememberOptions) trailers(replaced []string) []trailer.Trailer {
	var all []trailer.Trailer
	add := func(wanted bool, kind trailer.Kind, value string) {
		if wanted {
			all = append(all, trailer.Trailer{Kind: kind, Text: value})
		}
	}
	add(o.Decision, trailer.Decision, o.Text)
	add(o.Pin, trailer.Pinned, o.Text)
	add(!o.Decision && !o.Pin, trailer.Memory, o.Text)
	add(o.Until != "", trailer.Until, o.Until)
	for _, id := range replaced {
		add(true, trailer.Replaces, id)
	}
	return all
}

// tryLesson applies a lesson to a transaction that is never written, so that anything which would keep it from landing fails now.
// It returns the advice about the lesson's entry.
func (w *Workspace) tryLesson(tx *journal.Transaction, lesson waiting.Lesson, id string) ([]string, error) {
	if err := tx.Remember([]waiting.Lesson{lesson}); err != nil {
		return nil, err
	}
	result, err := tx.Finish(w.today(), prune.Job.Nothing)
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(result.Notes, func(note string) bool { return !strings.HasPrefix(note, id) }), nil
}

func (w *Workspace) whenLessonsLand() string {
	if w.Config.Writer == config.WriterAction {
		return "it goes with the next commit, and lands in the journal on merge"
	}
	return "it lands in the journal with the next commit"
}
