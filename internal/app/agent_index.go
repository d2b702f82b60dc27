package app

import (
	"cmp"
	"path/filepath"
	"strings"

	"ctxjournal/internal/agenthook"
	"ctxjournal/internal/check/snapshot"
	"ctxjournal/internal/config"
	"ctxjournal/internal/files"
	"ctxjournal/internal/text"
	"ctxjournal/journal"
	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/page"
	"ctxjournal/journal/recall"
)

// agentIndex returns the stored index of the journal, which it first makes anew if it is out of date.
func (w *Workspace) agentIndex(store agenthook.Store) (*agenthook.Index, error) {
	index, head := cmp.Or(store.Index(), &agenthook.Index{Moves: map[string]string{}}), w.headStamp()
	hasSameJournal := index.Day == w.today() && index.HasSameFiles()
	if hasSameJournal && index.Head == head {
		return index, nil
	}
	now, err := snapshot.OfIndex(w.Repo, nil)
	if err != nil {
		return nil, err
	}
	// A commit matters if it adds, moves or deletes a file. Where the Action writes, its trailers matter too.
	names := hashOfNames(now)
	commitsMatter := index.Names != names || w.Config.Writer == config.WriterAction
	if !hasSameJournal || commitsMatter {
		index = &agenthook.Index{Day: w.today(), Names: names, Stamps: map[string]string{}, Moves: index.Moves}
		if err := w.fillIndex(index, now); err != nil || w.ctx.Err() != nil {
			return nil, cmp.Or(err, w.ctx.Err())
		}
	}
	index.Head = head
	store.SaveIndex(index)
	return index, nil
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

// fillIndex reads the journal into an empty index, and stamps each file that it reads.
func (w *Workspace) fillIndex(index *agenthook.Index, now *snapshot.Snapshot) error {
	stamped := stampedFolder{w.tree, w.Repo.Root, index.Stamps}
	stamped.stamp(config.File)
	stamped.stamp(w.backup().Folder())
	watching := *w
	watching.tree = stamped
	j, err := watching.journalWithWaiting()
	if err != nil {
		return err
	}
	hits, err := recall.Lessons(j, index.Day)
	if err != nil {
		return err
	}
	bullets, err := indexPages(index, j)
	if err != nil {
		return err
	}
	subjects := w.subjectsToday(hits, now, index)
	index.Notes = make([]agenthook.Note, 0, len(hits))
	for i, h := range hits {
		n := agenthook.Note{
			Text: noteText(h), Body: text.Clean(h.Body()),
			Named: agenthook.JoinPaths(subjects[i].Named), Touched: agenthook.JoinPaths(subjects[i].Touched),
		}
		n.Key = cmp.Or(h.ID, n.Body)
		if h.State == eventlog.Live || h.Waiting {
			n.Page, n.Line = j.PageOf(h.Entry).Memory, cmp.Or(bullets[h.Entry], h.Line)
		}
		index.Notes = append(index.Notes, n)
	}
	return nil
}

// indexPages lists the pages, and returns the line of each entry's bullet.
func indexPages(index *agenthook.Index, j *journal.Journal) (bullets map[*eventlog.Entry]int, err error) {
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
			if !e.Holds() || e.IsPast(index.Day) {
				p.Ended = append(p.Ended, b.Line)
			}
		}
		index.Pages = append(index.Pages, p)
	}
	return bullets, nil
}

// maxNoteBytes is the longest note that is given unasked. For a longer one, the agent is told how to read it.
const maxNoteBytes = 2000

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
