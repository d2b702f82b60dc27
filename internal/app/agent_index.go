package app

import (
	"cmp"
	"context"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"ctxjournal/internal/agenthook"
	"ctxjournal/internal/check/snapshot"
	"ctxjournal/internal/config"
	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
	"ctxjournal/internal/pathhistory"
	"ctxjournal/internal/text"
	"ctxjournal/journal"
	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/page"
	"ctxjournal/journal/recall"
)

const (
	maxNoteBytes = 2000 // a longer note is named, and not given
	renameReach  = 5000 // commits
	renameTime   = 4 * time.Second
)

// agentIndex returns the stored index of the journal, which it first makes anew if it is out of date.
func (w *Workspace) agentIndex(store agenthook.Store) (*agenthook.Index, error) {
	old := store.Index(w.today())
	if old != nil && old.IsCurrent() {
		return old, nil
	}
	x := &agenthook.Index{Day: w.today(), Stamps: map[string]string{}, Moves: map[string]string{}}
	if old != nil {
		x.Moves = old.Moves
	}
	if err := w.fillIndex(x); err != nil || w.ctx.Err() != nil {
		return nil, cmp.Or(err, w.ctx.Err())
	}
	store.SaveIndex(x)
	return x, nil
}

// stampedFolder is a work tree that stamps each file and folder before it is read.
type stampedFolder struct {
	files.Folder
	root   string
	stamps map[string]string
}

func (f stampedFolder) stamp(name string) {
	location := files.From(f.root, name)
	if _, known := f.stamps[location]; !known {
		f.stamps[location] = agenthook.Stamp(location)
	}
}

func (f stampedFolder) Read(name string) (string, error) { return f.ReadUpTo(name, files.MaxSize) }

func (f stampedFolder) ReadUpTo(name string, limit int64) (string, error) {
	f.stamp(name)
	return f.Folder.ReadUpTo(name, limit)
}

func (f stampedFolder) List(dir string) ([]string, error) {
	f.stamp(dir)
	return f.Folder.List(dir)
}

func (w *Workspace) fillIndex(x *agenthook.Index) error {
	stamped := stampedFolder{w.tree, w.Repo.Root, x.Stamps}
	stamped.stamp(config.File)
	for _, changesWithHead := range []string{"HEAD", "logs/HEAD", "reftable/tables.list"} {
		stamped.stamp(filepath.Join(w.Repo.GitDir, changesWithHead))
	}
	stamped.stamp(w.backup().Folder())
	watching := *w
	watching.tree = stamped
	j, err := watching.journalWithWaiting()
	if err != nil {
		return err
	}
	hits, err := recall.Lessons(j, x.Day)
	if err != nil {
		return err
	}
	bullets, err := indexPages(x, j)
	if err != nil {
		return err
	}
	subjects, err := w.subjectsToday(hits, x.Moves)
	if err != nil {
		return err
	}
	for i, h := range hits {
		n := agenthook.Note{
			Text: noteText(h), Body: text.Clean(h.Body()),
			Named: agenthook.JoinPaths(subjects[i].Named), Touched: agenthook.JoinPaths(subjects[i].Touched),
		}
		n.Key = cmp.Or(h.ID, n.Body)
		if h.State == eventlog.Live || h.Waiting {
			n.Page, n.Line = j.PageOf(h.Entry).Memory, cmp.Or(bullets[h.Entry], h.Line)
		}
		x.Notes = append(x.Notes, n)
	}
	return nil
}

// indexPages lists the pages, and returns the line of each entry's bullet.
func indexPages(x *agenthook.Index, j *journal.Journal) (bullets map[*eventlog.Entry]int, err error) {
	bullets = map[*eventlog.Entry]int{}
	byFolder := map[string][]*eventlog.Entry{}
	for _, e := range j.Entries() {
		if e.State != eventlog.Pruned {
			folder := j.PageOf(e).Folder
			byFolder[folder] = append(byFolder[folder], e)
		}
	}
	for _, location := range j.Pages() {
		content, _, err := files.ReadOrEmpty(j.Files(), location.Memory)
		if err != nil {
			return nil, err
		}
		p := agenthook.Page{Path: location.Memory, Folder: location.Folder}
		for b, e := range page.Parse(content).Owners(byFolder[p.Folder], p.Path) {
			bullets[e] = b.Line
			if !e.Holds() || e.IsPast(x.Day) {
				p.Ended = append(p.Ended, b.Line)
			}
		}
		x.Pages = append(x.Pages, p)
	}
	return bullets, nil
}

// subjectsToday finds what each hit is about, under the names that the files have now. It reads history only for
// the absent files that moves does not account for yet, and adds those.
func (w *Workspace) subjectsToday(hits []recall.Hit, moves map[string]string) ([]recall.Subject, error) {
	now, err := snapshot.OfIndex(w.Repo, nil)
	if err != nil {
		return nil, err
	}
	subjects := recall.Subjects(hits, now)
	isThere := func(name string) bool { return now.Has(strings.TrimSuffix(name, "/")) }
	maps.DeleteFunc(moves, func(from, to string) bool { return isThere(from) || to != "" && !isThere(to) })
	var unknown []string
	for _, s := range subjects {
		for _, name := range slices.Concat(s.Named, s.Touched) {
			if _, known := moves[name]; !known && !isThere(name) {
				moves[name], unknown = "", append(unknown, name)
			}
		}
	}
	if len(unknown) > 0 {
		maps.Copy(moves, w.findMoves(unknown, now))
	}
	for _, s := range subjects {
		for _, names := range [][]string{s.Named, s.Touched} {
			for i, name := range names {
				names[i] = cmp.Or(moves[name], name)
			}
		}
	}
	return subjects, nil
}

// findMoves says where absent files went, as far as history tells in good time. A client would stop a hook that took much longer,
// and then wait for it again at each call.
func (w *Workspace) findMoves(absent []string, now *snapshot.Snapshot) map[string]string {
	ctx, cancel := context.WithTimeout(w.ctx, renameTime)
	defer cancel()
	repo, err := git.OpenForHook(ctx, w.Repo.Root, w.env.Vars)
	if err != nil {
		return nil
	}
	defer repo.Close()
	moves, _ := pathhistory.Moves(repo, absent, now.Has, renameReach) // the notes on other files need no history
	return moves
}

// noteText is a hit as `recall` prints it. One that is too long to give unasked is not cut, since the rest may qualify it.
func noteText(h recall.Hit) string {
	if len(h.Excerpt) > maxNoteBytes {
		h.Excerpt = "A long note."
		if h.File == "" {
			h.Excerpt += " `ctxjournal recall " + h.ID + "` prints it."
		}
	}
	return describeHit(h)
}
