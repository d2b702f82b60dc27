// Package check finds the paths, headings and commands that context files name, judges them against history, and repairs them.
package check

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"sync"

	"github.com/go-git/go-git/v5/plumbing/format/gitignore"

	"ctxjournal/internal/agents"
	"ctxjournal/internal/check/mention"
	"ctxjournal/internal/config"
	"ctxjournal/internal/files"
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

	routesOnly bool // leave out the rules on how agents load the files
}

// Result is what a check found.
type Result struct {
	Findings   []report.Finding // in order of file and position
	Edits      []files.Edit     // that write every replacement
	Files      []string         // the context files that were checked
	Notes      []string         // what could not be checked, and why
	PassedOver []PassedOver     // the context files that are left alone on purpose
	Partial    bool             // a context file is older than Depth, so a route may have broken unseen
}

// checker is one run of Check.
type checker struct {
	Options
	repo    *git.Repo
	now     snapshot
	rules   ignoreRules
	trail   *pathhistory.Trail
	horizon int    // the step that wrote the oldest document
	base    string // the commit that Base comes to
	atBase  func() *listing
	baseErr error // why that listing is not whole

	contents  map[string]string
	outlines  map[string]outline // by content
	manifests map[string]manifest
	moved     map[*mention.Mention]string // where the branches of diagrams went
	redrawn   map[*mention.Mention]bool   // and whether a fix says so

	lastEarlier *document // the version that earlier scanned last

	findings   []report.Finding
	fixes      map[*document][]splice
	passedOver []PassedOver
}

// Run finds the stale routes in a snapshot's context files. It writes nothing and downloads nothing.
func Run(repo *git.Repo, options Options) (Result, error) {
	return run(repo, options, func() (snapshot, error) {
		switch {
		case options.Commit != "":
			return commitSnapshot(repo, options.Commit)
		case options.Staged:
			staged, err := repo.StagedDeltas()
			if err != nil {
				return snapshot{}, err
			}
			return indexSnapshot(repo, staged)
		}
		return workTreeSnapshot(repo)
	})
}

// RunStaged finds what the next commit breaks. It reads no history, and stops
// after one git call if the commit deletes nothing and changes no context file.
func RunStaged(repo *git.Repo, settings config.Config) (Result, error) {
	staged, err := repo.StagedDeltas()
	if !slices.ContainsFunc(staged, func(d git.Delta) bool { return d.Status == 'D' || isContext(d.Path) }) {
		return Result{}, err
	}
	return run(repo, Options{Config: settings, Staged: true, Base: "HEAD", routesOnly: true}, func() (snapshot, error) { return indexSnapshot(repo, staged) })
}

func isContext(name string) bool { return agents.Classify(name) != agents.NotContext }

func run(repo *git.Repo, options Options, take func() (snapshot, error)) (Result, error) {
	c := &checker{Options: options, repo: repo, contents: map[string]string{}, outlines: map[string]outline{}, manifests: map[string]manifest{},
		moved: map[*mention.Mention]string{}, redrawn: map[*mention.Mention]bool{}, fixes: map[*document][]splice{}}
	walk, err := c.startWalk() // git reads history while the files are read
	if err != nil {
		return Result{}, err
	}
	c.now, err = take()
	whole := pathhistory.NewTrail(repo, pathhistory.Origin{Exists: c.now.exists, Copies: c.now.copies, Pending: c.now.pending, Walk: walk})
	defer whole.Close()
	if err != nil {
		return Result{}, err
	}
	c.rules = ignoreRules{c.now, map[string][]gitignore.Pattern{}}
	c.atBase = sync.OnceValue(func() *listing {
		entries, err := repo.CommitFiles(c.base)
		c.baseErr = err
		return newListing(repo, "", entries)
	})

	c.trail = pathhistory.NewTrail(repo, pathhistory.Origin{Exists: c.now.exists, Pending: c.now.pending}) // until the whole one is read
	var reading sync.WaitGroup                                                                             // until it ends, that trail, the horizon and the lineages are its own
	documents := c.gather(func(found []*document) { reading.Go(func() { c.readHistory(whole, found) }) })
	if !c.routesOnly {
		c.findings = slices.Concat(c.findings, c.judgeLoading(documents), c.brokenLinks())
	}
	c.prepare(documents)
	reading.Wait()
	c.adopt(whole, documents)
	c.markCopies(documents)
	for _, d := range documents {
		c.judgeDocument(d)
	}
	if c.baseErr != nil {
		return Result{}, fmt.Errorf("reading the base revision: %w", c.baseErr)
	}
	return c.result(documents)
}

// prepare does the work that needs no history, while git is still reading that.
func (c *checker) prepare(documents []*document) {
	c.now.named()
	for _, d := range documents {
		for _, m := range d.Mentions {
			if m.Form == mention.AsLeaf || m.Path == "" {
				continue
			}
			if r := c.resolve(d, m); r.found >= 0 && m.Anchor.End > 0 && mention.IsMarkdown(m.Path) {
				content, _ := c.current(r.readings[r.found].path)
				c.outlineOf(content)
			}
		}
	}
	if c.base == "" { // else there is little to wait for, and they may not be needed
		c.repo.ExpectReads()
		c.now.children()
		compileWording()
	}
}

// readHistory goes back to where the oldest context file was written. A file that
// one leads to, such as a README, may be far older, but it was no context before then.
func (c *checker) readHistory(trail *pathhistory.Trail, documents []*document) {
	for _, d := range documents {
		if !d.reached {
			d.lineage = trail.Lineage(d.name, isContext)
			c.horizon = max(c.horizon, d.lineage.Born)
		} else if isContext(d.alias) {
			c.horizon = max(c.horizon, trail.Lineage(d.alias, isContext).Born)
		}
	}
	trail.Reach(c.horizon)
	trail.Close()
}

// adopt makes a trail that has been read the one to judge by.
func (c *checker) adopt(trail *pathhistory.Trail, documents []*document) {
	c.trail = trail
	for _, d := range documents {
		clear(d.places) // they were found without history
		if _, restored := c.trail.Removal(d.name); d.reached || restored {
			d.lineage = c.trail.Lineage(d.name, isContext)
			d.lineage.Born = min(d.lineage.Born, c.horizon+pathhistory.Margin)
		}
	}
}

// startWalk starts on the commits that can have broken a route; it may give nil if there are none.
func (c *checker) startWalk() (*git.Walk, error) {
	depth := fmt.Sprintf("--max-count=%d", cmp.Or(c.Depth, -1))
	if c.Base == "" && c.Commit == "" { // the usual case need not wait to learn whether anything is committed
		return c.repo.Walk(c.matters, depth, "--ignore-missing", "HEAD"), nil
	}
	tip, err := c.repo.Commit(cmp.Or(c.Commit, "HEAD"))
	switch {
	case errors.Is(err, fs.ErrNotExist) && c.Commit == "" && c.Base == "HEAD":
		return nil, nil // nothing is committed yet
	case err != nil:
		return nil, fmt.Errorf("reading the commit to check: %w", err)
	case c.Base == "":
		return c.repo.Walk(c.matters, depth, tip.ID), nil
	case c.Base == "HEAD" && c.Commit == "":
		c.base = tip.ID
		return nil, nil
	}
	if c.base, err = c.repo.ForkPoint(c.Base, tip.ID); err != nil {
		return nil, err
	}
	return c.repo.Walk(c.matters, tip.ID, "^"+c.base), nil
}

// matters reports whether a file's earlier versions can be evidence.
func (c *checker) matters(name string) bool {
	return mention.IsMarkdown(name) || isManifest(name) || isContext(name) || matchesAny(c.Config.Include, name)
}

func (c *checker) result(documents []*document) (Result, error) {
	notes, err := c.gaps(documents)
	if err != nil {
		return Result{}, err
	}
	result := Result{Findings: c.findings, Notes: notes, PassedOver: c.passedOver, Partial: c.Depth > 0 && c.horizon >= c.Depth}
	report.Sort(result.Findings)
	for _, d := range documents {
		result.Files = append(result.Files, d.name)
		if len(c.fixes[d]) > 0 {
			result.Edits = append(result.Edits, d.edit(c.fixes[d]))
		}
	}
	return result, nil
}
