package plan

import (
	"cmp"
	"maps"
	"path"
	"slices"

	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
	"ctxjournal/journal/statement"
	"ctxjournal/journal/waiting"
)

// lessonIntake takes in the files that `remember` left. Each counts as part of the change that brought it as it now reads,
// so an outsider gains nothing by writing a trailer in such a file, or by editing one that waits.
type lessonIntake struct {
	repo     *git.Repo
	opts     Options
	snapshot files.Snapshot // that is being edited; the journal branch may lack some files of the tip

	unclaimed []waiting.Lesson // at the tip, and from none of the changes so far
	removals  []files.Edit
	notes     []string
}

func newLessonIntake(repo *git.Repo, snapshot files.Snapshot, opts Options) *lessonIntake {
	lessons, unreadable := waiting.Read(repo.At(opts.Tip), opts.Config.Waiting())
	in := &lessonIntake{repo: repo, opts: opts, snapshot: snapshot, unclaimed: lessons}
	for _, file := range unreadable {
		in.notes = append(in.notes, waiting.Unreadable(file))
	}
	return in
}

// claim returns the lessons that a change brought.
func (in *lessonIntake) claim(change *Change) ([]waiting.Lesson, error) {
	if len(in.unclaimed) == 0 {
		return nil, nil
	}
	tip, isBrought := in.repo.At(in.opts.Tip), map[string]bool{}
	for _, c := range change.commits {
		written, err := filesWrittenBy(in.repo, c, in.opts.Config.Waiting())
		if err != nil {
			return nil, err
		}
		for file, blob := range written {
			atTip, err := tip.BlobID(file)
			if err != nil {
				return nil, err
			}
			isBrought[file] = isBrought[file] || blob == atTip
		}
	}
	claimed := slices.DeleteFunc(slices.Clone(in.unclaimed), func(l waiting.Lesson) bool { return !isBrought[l.File] })
	in.unclaimed = slices.DeleteFunc(in.unclaimed, func(l waiting.Lesson) bool { return isBrought[l.File] })
	return claimed, nil
}

// add puts lessons in a history, at the age of one of its commits. A file stays for as long as one of its statements must wait.
func (in *lessonIntake) add(to *statement.History, lessons []waiting.Lesson, commit string, rules pullRules) {
	for _, l := range lessons {
		c := statement.OfLesson(l, in.opts.Config)
		c.ID = commit
		if !c.Any(func(s *statement.Statement) bool { return rules.mustWait(*s) }) && in.isInSnapshot(l) {
			in.removals = append(in.removals, l.Removal())
		}
		addRuled(to, c, rules.link, rules.onAny)
	}
}

func (in *lessonIntake) isInSnapshot(l waiting.Lesson) bool {
	content, err := in.snapshot.Read(l.File)
	return err == nil && content == l.Content
}

// addLeftovers adds the lessons that an earlier run passed over. Nothing shows who brought them, so they count as an outsider's.
func (in *lessonIntake) addLeftovers(to *statement.History) {
	if in.opts.TakesLeftovers {
		leftovers := slices.DeleteFunc(in.unclaimed, func(l waiting.Lesson) bool { return !in.isInSnapshot(l) })
		in.add(to, leftovers, in.opts.Tip, pullRules{change: &Change{isOfUnknownOrigin: true}, trustForks: in.opts.TrustForks})
	}
}

// filesWrittenBy returns the blobs, by file, that a commit has in a folder and that none of its parents has there.
func filesWrittenBy(repo *git.Repo, c *git.Commit, folder string) (map[string]string, error) {
	written, err := blobsIn(repo.At(c.ID), folder)
	for _, parent := range c.Parents {
		if err != nil || len(written) == 0 {
			break
		}
		var before map[string]string
		before, err = blobsIn(repo.At(parent), folder)
		maps.DeleteFunc(written, func(file, blob string) bool { return before[file] == blob })
	}
	return written, err
}

func blobsIn(commit *git.Snapshot, folder string) (map[string]string, error) {
	names, err := commit.List(folder)
	if files.IsAbsent(err) {
		return nil, nil
	}
	blobs := map[string]string{}
	for _, name := range names {
		file := path.Join(folder, name)
		blob, failure := commit.BlobID(file)
		blobs[file], err = blob, cmp.Or(err, failure)
	}
	return blobs, err
}
