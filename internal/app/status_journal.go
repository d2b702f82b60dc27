package app

import (
	"ctxjournal/hooks/pending"
	"ctxjournal/internal/agents"
	"ctxjournal/internal/config"
	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
	"ctxjournal/internal/text"
	"ctxjournal/journal"
	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/page"
	"ctxjournal/journal/prune"
	"ctxjournal/journal/statement"
	"ctxjournal/journal/waiting"
)

// MemoryStatus is the size of the memory file, and its budget.
type MemoryStatus struct {
	Path string `json:"path"`
	agents.Size
	MaxLines int `json:"maxLines"`
	MaxBytes int `json:"maxBytes"`

	Unreadable bool `json:"unreadable,omitempty"`
}

func (w *Workspace) surveyMemory(r *StatusResult) (problems []Problem, err error) {
	content, _, err := files.ReadOrEmpty(files.Limited(w.tree, page.MaxSize), w.Config.Memory)
	r.Memory.Size, r.Memory.Unreadable = agents.Measure(content), err != nil
	if err != nil {
		return nil, err
	}
	if r.Memory.Lines > w.Config.MaxLines || r.Memory.Bytes > w.Config.MaxBytes {
		problems = append(problems, Problem{w.Config.Memory + " is over budget", "ctxjournal prune"})
	}
	for _, name := range []string{w.Config.Memory, w.Config.Log} {
		if exists, _ := files.Exists(w.tree, name); !exists { // surveyEntries reports a failure
			continue
		}
		if name, err = w.tree.Resolve(name); err != nil {
			return problems, err
		}
		status, err := w.Repo.IndexStatus(name)
		if err != nil {
			return problems, err
		}
		if status == git.PathIgnored || status == git.PathUntracked {
			problems = append(problems, Problem{name + " is not tracked, so no entry can land", w.atTop("git add --force " + text.ShellWord(name))})
		}
	}
	return problems, nil
}

// EntryStatus counts the entries by state, and the commits whose entries the journal lacks.
type EntryStatus struct {
	Live    int `json:"live"`
	Pinned  int `json:"pinned"` // among the live ones
	Pruned  int `json:"pruned"`
	Retired int `json:"retired"`

	Waiting    int  `json:"waitingLessons"`
	Deferred   int  `json:"deferredCommits"`
	Uncaptured int  `json:"uncapturedCommits"`
	Shallow    bool `json:"shallow,omitempty"` // the clone hides commits that may have more
}

func (w *Workspace) surveyEntries(r *StatusResult) (problems []Problem, err error) {
	j, err := w.journal()
	if err != nil {
		return nil, err
	}
	if !j.Exists() {
		return []Problem{w.missingLog()}, nil
	}
	e := countEntries(j)
	r.Entries = e
	e.Waiting = len(w.WaitingLessons())
	_, unreadable := waiting.Read(w.tree, w.Config.Waiting())
	for _, file := range unreadable {
		problems = append(problems, Problem{Problem: waiting.Unreadable(file)})
	}
	if e.Deferred, err = w.deferredCommits(); err != nil {
		return nil, err
	}
	if e.Deferred > 0 {
		problems = append(problems, Problem{"the hooks deferred " + text.Count(e.Deferred, "commit's entries", "commits' entries") + " to the next commit", "ctxjournal sync"})
	}
	e.Uncaptured, e.Shallow, err = w.uncapturedCommits()
	if e.Uncaptured > 0 && w.Config.Writer == config.WriterHook { // under the Action, waiting is the rule
		problems = append(problems, Problem{text.Count(e.Uncaptured, "commit has entries", "commits have entries") + " that the journal lacks", "ctxjournal sync"})
	}
	return problems, err
}

func countEntries(j *journal.Journal) *EntryStatus {
	counts := &EntryStatus{}
	for _, e := range j.Entries() {
		switch {
		case j.DeletedByHand(e):
		case e.State == eventlog.Live:
			counts.Live++
			if e.Pinned {
				counts.Pinned++
			}
		case e.State == eventlog.Pruned:
			counts.Pruned++
		case e.State == eventlog.Retired:
			counts.Retired++
		}
	}
	return counts
}

// deferredCommits counts the commits that the hooks put off, unless the work tree has their entries by now.
func (w *Workspace) deferredCommits() (int, error) {
	list := pending.In(w.Repo)
	if list.IsEmpty() {
		return 0, nil
	}
	tx, err := w.begin()
	if err != nil {
		return 0, err
	}
	count, err := list.ApplyDeferred(tx)
	if count == 0 || err != nil {
		return 0, err
	}
	if result, err := tx.Finish(w.today(), prune.Job.Nothing); err != nil || len(result.Edits) == 0 {
		return 0, err
	}
	return count, nil
}

// uncapturedCommits counts the other commits that sync would capture.
func (w *Workspace) uncapturedCommits() (count int, shallow bool, err error) {
	selection, err := statement.Select(w.Repo, w.Config.Location, "HEAD", statement.Range{})
	if err != nil || selection.Args == nil {
		return 0, false, err
	}
	commits, err := w.Repo.Log(selection.Args...)
	if err == nil {
		count, err = w.Uncaptured(w.tree, commits, "")
	}
	return count, selection.Cut, err
}
