// Package git is the only package that runs the git program.
package git

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"ctxjournal/internal/cache"
	"ctxjournal/internal/files"
)

// ErrNoRepository means that a folder is not inside a git work tree.
var ErrNoRepository = errors.New("not inside a git work tree")

// Repo is one work tree of a repository, open for one piece of work: it remembers what it has read.
// Its methods may be called concurrently.
type Repo struct {
	Root      string // top of the work tree
	GitDir    string // this work tree's own git directory
	CommonDir string // the git directory that all work trees share
	Shallow   bool

	ctx        context.Context // every git process ends with it
	env        []string
	background sync.WaitGroup // the goroutines that read ahead

	catFile        batchProcess // reads objects; its lock also guards the next three
	largest        Object       // a hook reads the log from the commit, and again from the index
	askedForStaged bool
	indexWhenAsked fs.FileInfo

	diffTree    batchProcess                   // compares commits with their parents; its lock also guards changes
	changes     *cache.Cache[string, []Change] // by commit id
	conversions conversions

	checkout *Repo // whose attributes apply: itself, unless it is a scratch repository
	onDemand bool  // it may download content that it lacks; see Scratch
}

// Open finds the repository that holds dir. Every git process gets env, and ends once ctx is done.
// The caller closes the result.
func Open(ctx context.Context, dir string, env []string) (*Repo, error) {
	r := newRepo(ctx, dir, env)
	out, err := r.run("rev-parse", "--path-format=absolute", "--show-toplevel", "--git-dir", "--git-common-dir", "--is-shallow-repository")
	var failure *Error
	if errors.As(err, &failure) && (strings.Contains(failure.Stderr, "not a git repository") || strings.Contains(failure.Stderr, "must be run in a work tree")) {
		return nil, fmt.Errorf("%s: %w", dir, ErrNoRepository)
	}
	if err != nil {
		return nil, err
	}
	answers := lines(out)
	if len(answers) != 4 {
		return nil, fmt.Errorf("git rev-parse gave an unexpected answer: %q", out)
	}
	r.Root, r.GitDir, r.CommonDir = filepath.Clean(answers[0]), filepath.Clean(answers[1]), filepath.Clean(answers[2])
	r.Shallow = answers[3] == "true"
	r.anchorLocations()
	return r, nil
}

// OpenForHook is Open for a hook, which git starts at the top of the work tree. Unless the
// environment says otherwise, a .git folder there is the repository, and no process is needed to find that out.
func OpenForHook(ctx context.Context, top string, env []string) (*Repo, error) {
	root, err := filepath.Abs(top)
	gitDir := filepath.Join(root, ".git")
	if _, absent := os.Stat(filepath.Join(gitDir, "objects")); isRedirected(env) || err != nil || absent != nil {
		return Open(ctx, top, env)
	}
	if root, err = filepath.EvalSymlinks(root); err != nil {
		return nil, err
	}
	r := newRepo(ctx, root, env)
	r.GitDir = filepath.Join(root, ".git")
	_, absent := os.Stat(filepath.Join(gitDir, "shallow"))
	r.CommonDir, r.Shallow = r.GitDir, absent == nil
	return r, nil
}

func newRepo(ctx context.Context, root string, env []string) *Repo {
	r := &Repo{Root: root, ctx: ctx, env: environment(env), changes: newChangeCache()}
	r.checkout, r.conversions = r, newConversions(r)
	return r
}

// Twin is the same repository with git processes of its own, so that the two can read at the same time. The caller closes it.
func (r *Repo) Twin() *Repo {
	twin := &Repo{
		Root: r.Root, GitDir: r.GitDir, CommonDir: r.CommonDir, Shallow: r.Shallow,
		ctx: r.ctx, env: r.env, changes: newChangeCache(), checkout: r.checkout, onDemand: r.onDemand,
	}
	twin.conversions = newConversions(twin)
	return twin
}

// Close ends the processes that read objects and changes. They start again if the Repo is used afterwards.
func (r *Repo) Close() {
	r.background.Wait()
	r.catFile.Lock()
	defer r.catFile.Unlock()
	r.diffTree.Lock()
	defer r.diffTree.Unlock()
	r.catFile.stop()
	r.diffTree.stop()
	r.changes = newChangeCache() // in a shallow clone, a commit may have parents the next time
}

// StateDir is where ctxjournal keeps what belongs to this clone and is never committed.
func (r *Repo) StateDir() string { return filepath.Join(r.CommonDir, "ctxjournal") }

// IsMerging reports whether git has begun a merge that is not committed yet.
func (r *Repo) IsMerging() bool { return files.OnDisk(filepath.Join(r.GitDir, "MERGE_HEAD")) }

// IsReverting reports whether git has begun a revert that is not committed yet.
func (r *Repo) IsReverting() bool {
	if files.OnDisk(filepath.Join(r.GitDir, "REVERT_HEAD")) {
		return true
	}
	if !files.OnDisk(filepath.Join(r.GitDir, "MERGE_MSG")) {
		return false
	}
	found, _ := r.Has("REVERT_HEAD") // a reftable keeps it in no file of its own
	return found
}
