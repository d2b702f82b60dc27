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
	x, head := cmp.Or(store.Index(), &agenthook.Index{Moves: map[string]string{}}), w.headStamp()
	hasSameJournal := x.Day == w.today() && x.HasSameFiles()
	if hasSameJournal && x.Head == head {
		return x, nil
	}
	now, err := snapshot.OfIndex(w.Repo, nil)
	if err != nil {
		return nil, err
	}
	// A commit matters if it adds, moves or deletes a file. Where the Action writes, its trailers matter too.
	if names := hashOfNames(now); !hasSameJournal || x.Names != names || w.Config.Writer == config.WriterAction {
		x = &agenthook.Index{Day: w.today(), Names: names, Stamps: map[string]string{}, Moves: x.Moves}
		if err := w.fillIndex(x, now); err != nil || w.ctx.Err() != nil {
			return nil, cmp.Or(err, w.ctx.Err())
		}
	}
	x.Head = head
	store.SaveIndex(x)
	return x, nil
}

// headStamp is a text that changes when HEAD moves.
func (w *Workspace) headStamp() (stamp string) {
	for _, name := range []string{"HEAD", "logs/HEAD", "reftable/tables.list"} {
		stamp += agenthook.Stamp(filepath.Join(w.Repo.GitDir, name)) + ","
	}
	return stamp
}

func hashOfNames(now *snapshot.Snapshot) string {
	var names strings.Builder
	for _, file := range now.Files {
		names.WriteString(file.Path + "\n")
	}
	const digits = 16
	return eventlog.Digest(names.String(), digits)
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

func (w *Workspace) fillIndex(x *agenthook.Index, now *snapshot.Snapshot) error {
	stamped := stampedFolder{w.tree, w.Repo.Root, x.Stamps}
	stamped.stamp(config.File)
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
	subjects := w.subjectsToday(hits, now, x)
	x.Notes = make([]agenthook.Note, 0, len(hits))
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

// subjectsToday finds what each hit is about, under the names that the files have now.
func (w *Workspace) subjectsToday(hits []recall.Hit, now *snapshot.Snapshot, x *agenthook.Index) []recall.Subject {
	subjects := recall.Subjects(hits, now)
	w.updateMoves(x, subjects, now)
	for _, s := range subjects {
		for _, names := range [][]string{s.Named, s.Touched} {
			for i, name := range names {
				names[i] = cmp.Or(x.Moves[name], name)
			}
		}
	}
	return subjects
}

// updateMoves works out where the subjects' absent files went. It reads history only for those that the index does not account for yet.
func (w *Workspace) updateMoves(x *agenthook.Index, subjects []recall.Subject, now *snapshot.Snapshot) {
	isThere := func(name string) bool { return now.Has(strings.TrimSuffix(name, "/")) }
	maps.DeleteFunc(x.Moves, func(from, to string) bool { return isThere(from) || to != "" && !isThere(to) })
	var gone []string
	for _, s := range subjects {
		for _, name := range slices.Concat(s.Named, s.Touched) {
			_, known := x.Moves[name]
			if known || isThere(name) || files.OnDisk(filepath.Join(w.Repo.Root, name)) { // it may be new, and untracked
				continue
			}
			if isInHead, _ := w.Repo.Has("HEAD:" + name); isInHead {
				x.Names = "" // its move is only staged, so the next commit must make the index anew
			} else {
				x.Moves[name], gone = "", append(gone, name)
			}
		}
	}
	if len(gone) > 0 {
		maps.Copy(x.Moves, w.findMoves(gone, now))
	}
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
