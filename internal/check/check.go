// Package check finds the paths, headings and commands that context files name, judges them against history, and repairs them.
//
// A check takes a snapshot of the files (package snapshot), and puts each context file through these stages, a package each:
//
//	mention   scans it for text that may name a path or a command
//	resolve   reads each mention against the files that are there now
//	evidence  asks history what became of one that names nothing
//	rule      proposes a finding
//	policy    silences it or makes it milder, by a named exception
//	fix       writes the new path
package check

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"ctxjournal/internal/check/evidence"
	"ctxjournal/internal/check/resolve"
	"ctxjournal/internal/check/rule"
	"ctxjournal/internal/check/snapshot"
	"ctxjournal/internal/codename"
	"ctxjournal/internal/config"
	"ctxjournal/internal/git"
	"ctxjournal/internal/pathhistory"
	"ctxjournal/internal/report"
)

// Options says what to check. With neither Staged nor Commit, that is the work tree.
type Options struct {
	Config config.Config
	Staged bool   // the index
	Commit string // a commit

	// Base, if set, keeps only what broke since the fork from that revision. No older history is read. A clone without blobs
	// needs those of the context files, .gitignore files and manifests from there on, and of the files that were added or deleted.
	Base string
	Deep bool // also check the Markdown files that routes lead to
	// Depth, if set, is the most commits that are read. What broke before them shows only if it is plainly a route, as in a shallow clone.
	Depth int
	// Explain fills Result.Explained. It is for a check with no Base, since what is older than that is left out with no reason.
	Explain bool
	// ReadOnly uses the cache, but adds nothing to it.
	ReadOnly bool

	routesOnly bool // leave out the rules on how agents load the files
}

// Run finds the stale routes in a repository's context files. It writes only the cache, and downloads nothing.
func Run(repo *git.Repo, options Options) (Result, error) {
	return run(repo, options, func() (*snapshot.Snapshot, error) { return takeSnapshot(repo, options) })
}

// RunStaged finds what the next commit breaks. It reads no history, and
// nothing at all if the commit deletes no file, changes no context file, and takes out no name that one has.
func RunStaged(repo *git.Repo, settings config.Config, staged []git.Change, patch []git.ChangedLine) (Result, error) {
	mayBreakRoute := slices.ContainsFunc(staged, func(c git.Change) bool { return c.Status == 'D' || resolve.IsContext(c.Path) })
	if !mayBreakRoute && !dropsNamedCode(repo, &settings, patch) {
		return Result{}, nil
	}
	options := Options{Config: settings, Staged: true, Base: "HEAD", routesOnly: true}
	return run(repo, options, func() (*snapshot.Snapshot, error) { return snapshot.OfIndex(repo, staged) })
}

// Rules describes every rule, for a report that lists them.
func Rules() []report.Description {
	var all []report.Description
	for _, r := range rule.All() {
		all = append(all, report.Description{Name: r.Name, Summary: r.Summary, Remedy: r.Remedy})
	}
	return all
}

func takeSnapshot(repo *git.Repo, options Options) (*snapshot.Snapshot, error) {
	switch {
	case options.Commit != "":
		return snapshot.OfCommit(repo, options.Commit)
	case options.Staged:
		staged, err := repo.StagedChanges()
		if err != nil {
			return nil, err
		}
		return snapshot.OfIndex(repo, staged)
	}
	return snapshot.OfWorkTree(repo)
}

func run(repo *git.Repo, options Options, take func() (*snapshot.Snapshot, error)) (Result, error) {
	start := sync.OnceValues(func() (commitRange, error) { return startReading(repo, options) })
	go start() //nolint:errcheck // git reads history while the snapshot is taken, and the next call has the error
	now, snapshotErr := take()
	commits, err := start()
	if err := cmp.Or(err, snapshotErr); err != nil {
		commits.close()
		return Result{}, err
	}
	if !options.ReadOnly {
		defer commits.cache.Save()
	}
	return checkSnapshot(repo, now, commits, options)
}

// inBackground starts some work, and returns a function that waits for its result.
func inBackground[T any](work func() T) func() T {
	result := sync.OnceValue(work)
	go result()
	return result
}

// checkSnapshot runs the stages. It reads files only through the snapshot, and closes the walk of commits.
func checkSnapshot(repo *git.Repo, now *snapshot.Snapshot, commits commitRange, options Options) (Result, error) {
	var result Result
	finder := &finder{now: now, options: &options, result: &result, seen: map[string]bool{}}
	sources := finder.contextFiles()

	// History is read in the background, and whoever needs it first waits for it.
	history := inBackground(func() *evidence.History {
		origin := pathhistory.Start{Exists: now.Exists, Copies: now.Copies, Pending: now.Pending, Walk: commits.walk, Cache: commits.cache}
		return evidence.Read(pathhistory.NewTimeline(repo, origin), sources)
	})
	if commits.base == nil && len(sources) > 0 { // the search for names will ask
		var asking sync.WaitGroup
		asking.Go(func() { _, _ = now.UnstagedEdits() })
		defer asking.Wait()
	}

	documents := finder.load(resolve.NewProject(now, func() *pathhistory.Timeline { return history().Timeline }), sources)
	project := &rule.Project{Config: &options.Config, Now: now, Base: commits.base, Documents: documents, RoutesOnly: options.routesOnly, Explain: options.Explain}
	result.Findings = project.CheckLoading()
	search := &codename.Search{Repo: repo, Files: now.Files, Now: now, Cache: commits.cache}
	lostNames := findLostNames(search, project, history)
	past := history()
	resolve.MarkCopies(documents)
	passes := make([]*rule.Pass, len(documents))
	for i, d := range documents {
		passes[i] = project.CheckDocument(d, past)
	}
	project.LostNames = lostNames()
	for _, pass := range passes {
		pass.CheckNames()
		result.add(pass)
	}
	if search.Partial {
		result.Notes = append(result.Notes, "some names were not traced: a file of code, or an older version of one, could not be read")
	}
	report.Sort(result.Findings)
	result.Partial = options.Depth > 0 && past.OldestStep >= options.Depth

	if err := commits.base.Err(); err != nil {
		return Result{}, fmt.Errorf("reading the base revision: %w", err)
	}
	if err := result.noteGaps(now, past, repo.Shallow && options.Base == ""); err != nil {
		return Result{}, err
	}
	return result, nil
}
