package app

import (
	"slices"
	"time"

	"ctxjournal/internal/config"
	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
	"ctxjournal/internal/revert"
	"ctxjournal/internal/trailer"
	"ctxjournal/journal"
	"ctxjournal/journal/statement"
	"ctxjournal/journal/waiting"
)

func (w *Workspace) backup() waiting.Backup { return waiting.BackupIn(w.Repo.GitDir) }

// WaitingLessons lists the work tree's waiting lessons, oldest first. It starts no process when there are none.
func (w *Workspace) WaitingLessons() []waiting.Lesson {
	lessons, _ := waiting.Read(w.tree, w.Config.Waiting()) // `status` names what cannot be read
	return w.backup().Complete(lessons, w.Config.Waiting())
}

// newLesson makes a lesson that is dated after the others that wait, even on a coarse clock, since their order counts.
func (w *Workspace) newLesson(paths []string, trailers []trailer.Trailer, others []waiting.Lesson) waiting.Lesson {
	when := w.env.Now()
	for _, other := range others {
		if ahead := other.When.Sub(when); ahead >= 0 && ahead < time.Hour { // else that one's date is wrong
			when = when.Add(ahead + time.Nanosecond)
		}
	}
	return waiting.New(w.Config.Waiting(), when, paths, trailers)
}

// writeWithLessons is writeUnless for edits that add and remove the files of lessons. It updates their backups in the git directory too.
func (w *Workspace) writeWithLessons(dryRun bool, edits []files.Edit, added, removed []waiting.Lesson) error {
	if err := w.writeUnless(dryRun, edits); err != nil || dryRun {
		return err
	}
	for _, l := range added {
		w.backup().Save(l)
	}
	w.LessonsLanded(removed)
	w.dropWaitingCache()
	return nil
}

// LessonsFor lists the waiting lessons that a new commit must be rewritten for. One on a branch with no journal takes none.
func (w *Workspace) LessonsFor(c *git.Commit) []waiting.Lesson {
	lessons := w.WaitingLessons()
	if w.Config.Writer == config.WriterAction {
		lessons = w.notCommitted(append(lessons, w.lessonsRevertedBy(c)...), c)
	}
	if len(lessons) == 0 || !w.HasLog(c.ID) {
		return nil
	}
	return lessons
}

// notCommitted leaves out the lessons whose files a commit has. It drops their backups, which that commit makes needless.
func (w *Workspace) notCommitted(lessons []waiting.Lesson, c *git.Commit) []waiting.Lesson {
	committed := w.Repo.At(c.ID)
	var others []waiting.Lesson
	for _, l := range lessons {
		if blob, _ := committed.BlobID(l.File); blob != "" {
			w.LessonsLanded([]waiting.Lesson{l})
		} else if !slices.ContainsFunc(others, func(other waiting.Lesson) bool { return other.File == l.File }) {
			others = append(others, l)
		}
	}
	return others
}

// lessonsRevertedBy lists the lessons that a commit's parent has, if the commit is a revert.
// Git takes them out with the change that they went with, though they did not come from it.
func (w *Workspace) lessonsRevertedBy(c *git.Commit) []waiting.Lesson {
	if !revert.MayRevert(c.Message) {
		return nil
	}
	lessons, _ := waiting.Read(w.Repo.At(c.FirstParent()), w.Config.Waiting())
	return lessons
}

// LessonsLanded drops the backups of lessons that a commit or the journal now holds. It ignores a failure, since a backup that stays does no harm.
func (w *Workspace) LessonsLanded(lessons []waiting.Lesson) { _ = w.backup().Drop(lessons) }

// lessonEdits is what becomes of lessons' files in the commit that takes them: under the Action they are added, and otherwise deleted.
// A file that the commit never had is deleted all the same, since a hook repeats a commit's edits in the index and the work tree.
func (w *Workspace) lessonEdits(lessons []waiting.Lesson, commit files.Snapshot) (edits []files.Edit, err error) {
	if w.Config.Writer == config.WriterHook || len(lessons) == 0 {
		for _, l := range lessons {
			edits = append(edits, l.Removal())
		}
		return edits, nil
	}
	j, err := journal.Open(commit, w.Config.Location, w.Repo)
	if err != nil {
		return nil, err
	}
	for _, l := range lessons {
		if j.HasTaken(statement.OfLesson(l, w.Config)) { // it was merged from another branch
			edits = append(edits, l.Removal())
		} else {
			edits = append(edits, l.Creation())
		}
	}
	return edits, nil
}

// removalsFromWorkTree deletes the files of lessons. Some may be in the backup alone.
func (w *Workspace) removalsFromWorkTree(lessons []waiting.Lesson) (edits []files.Edit) {
	for _, l := range lessons {
		if exists, _ := files.Exists(w.tree, l.File); exists {
			edits = append(edits, l.Removal())
		}
	}
	return edits
}
