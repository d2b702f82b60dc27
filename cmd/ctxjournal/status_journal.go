package main

import (
	"fmt"
	"path"
	"strings"

	"ctxjournal/hooks"
	"ctxjournal/internal/adr"
	"ctxjournal/internal/agents"
	"ctxjournal/internal/config"
	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
	"ctxjournal/internal/text"
	"ctxjournal/journal"
	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/page"
	"ctxjournal/journal/statement"
)

func surveyMemory(w workspace, r *statusReport) (problems []statusProblem, err error) {
	content, _, err := files.ReadOrEmpty(files.Limited(w.tree, page.MaxPageSize), w.config.Memory)
	if r.Memory.Size = agents.Measure(content); r.Memory.Lines > w.config.MaxLines || r.Memory.Bytes > w.config.MaxBytes {
		problems = append(problems, statusProblem{w.config.Memory + " is over budget", "ctxjournal prune"})
	}
	if r.Memory.Unreadable = err != nil; err != nil {
		return problems, err
	}
	for _, name := range []string{w.config.Memory, w.config.Log} {
		if exists, _ := files.Exists(w.tree, name); !exists { // surveyEntries reports a failure
			continue
		}
		if name, err = w.tree.Resolve(name); err != nil {
			return problems, err
		}
		standing, err := w.repo.IndexStatus(name)
		if err != nil {
			return problems, err
		}
		if standing == git.PathIgnored || standing == git.PathUntracked {
			problems = append(problems, statusProblem{name + " is not tracked, so no entry can land", atTop(w, "git add --force "+text.ShellWord(name))})
		}
	}
	return problems, nil
}

type entryStatus struct {
	Live    int `json:"live"`
	Pinned  int `json:"pinned"` // among the live ones
	Pruned  int `json:"pruned"`
	Retired int `json:"retired"`

	Deferred   int  `json:"deferredCommits"`
	Uncaptured int  `json:"uncapturedCommits"`
	Shallow    bool `json:"shallow,omitempty"` // the clone hides commits that may have more
}

func (e *entryStatus) String() string {
	line := fmt.Sprintf("%d live (%d pinned), %d pruned, %d retired", e.Live, e.Pinned, e.Pruned, e.Retired)
	if waiting := e.Deferred + e.Uncaptured; waiting > 0 {
		line += "; " + text.Count(waiting, "commit", "commits") + " not captured yet"
	}
	if e.Shallow {
		line += "; this shallow clone hides older commits"
	}
	return line
}

func surveyEntries(w workspace, r *statusReport) (problems []statusProblem, err error) {
	j, err := w.journal()
	if err != nil {
		return nil, err
	}
	if !j.Exists {
		return []statusProblem{{"this repository has no journal yet", runInit}}, nil
	}
	e := countEntries(j)
	r.Entries = e
	if e.Deferred, err = deferredCommits(w); err != nil {
		return nil, err
	}
	if e.Deferred > 0 {
		problems = append(problems, statusProblem{"the hooks deferred " + text.Count(e.Deferred, "commit's entries", "commits' entries") + " to the next commit", "ctxjournal sync"})
	}
	e.Uncaptured, e.Shallow, err = uncapturedCommits(w, j)
	if e.Uncaptured > 0 && w.config.Writer == config.WriterHook { // under the Action, waiting is the rule
		problems = append(problems, statusProblem{text.Count(e.Uncaptured, "commit has entries", "commits have entries") + " that the journal lacks", "ctxjournal sync"})
	}
	return problems, err
}

func countEntries(j *journal.Journal) *entryStatus {
	counts := &entryStatus{}
	for _, e := range j.Entries() {
		switch {
		case j.DeletedByHand(e):
		case e.State == eventlog.Live:
			if counts.Live++; e.Pinned {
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
func deferredCommits(w workspace) (int, error) {
	j, err := w.journal()
	if err != nil {
		return 0, err
	}
	count, err := hooks.SettleDeferred(j, w.repo, w.config)
	if count == 0 || err != nil {
		return 0, err
	}
	if result, err := j.FinishUnpruned(); err != nil || len(result.Edits) == 0 {
		return 0, err
	}
	return count, nil
}

// uncapturedCommits counts the other commits that sync would capture. It uses the journal up.
func uncapturedCommits(w workspace, j *journal.Journal) (count int, shallow bool, err error) {
	selection, err := statement.Select(w.repo, w.config, "HEAD", statement.Range{})
	if err != nil || selection.Args == nil {
		return 0, false, err
	}
	commits, err := w.repo.Log(selection.Args...)
	if err != nil {
		return 0, false, err
	}
	history, err := statement.Read(w.repo, w.config, commits)
	if err == nil {
		_, err = hooks.SettleDeferred(j, w.repo, w.config)
	}
	if err == nil {
		count, err = j.Awaiting(history)
	}
	return count, selection.Cut, err
}

// surveyDecisions finds numbers that two records bear, and gives all but the first record a free one.
func surveyDecisions(w workspace, _ *statusReport) (problems []statusProblem, err error) {
	catalog, err := adr.Open(w.tree, w.config.Decisions, w.repo)
	if err != nil {
		return nil, err
	}
	for _, folder := range catalog.Folders {
		problems = append(problems, duplicateNumbers(w, folder)...)
	}
	return problems, nil
}

func duplicateNumbers(w workspace, folder *adr.Folder) (problems []statusProblem) {
	next := folder.NextNumber()
	for _, duplicate := range folder.Duplicates() {
		var moves []string
		for _, record := range duplicate.Paths[1:] {
			dir, name := path.Split(record)
			at := firstNumber().FindStringIndex(name)
			renumbered := fmt.Sprintf("%s%s%0*d%s", dir, name[:at[0]], at[1]-at[0], next, name[at[1]:])
			moves, next = append(moves, "git mv "+text.ShellWord(record)+" "+text.ShellWord(renumbered)), next+1
		}
		problems = append(problems, statusProblem{
			fmt.Sprintf("decision number %d is used by %s", duplicate.Number, strings.Join(duplicate.Paths, " and ")), atTop(w, strings.Join(moves, " && ")),
		})
	}
	return problems
}

var firstNumber = text.Pattern(`\d+`)
