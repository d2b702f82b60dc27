// Package rewrite replaces the newest commits with ones that differ only in the journal's files. It keeps the
// user's staged and unstaged work, and refuses whenever git or another program could be upset by it.
package rewrite

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"ctxjournal/internal/config"
	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
	"ctxjournal/internal/text"
)

// TransientError is a reason not to rewrite that will be gone by the next commit.
type TransientError string

func (e TransientError) Error() string { return string(e) }

// Rewriter rewrites the commits of one work tree. The caller holds that work tree's lock.
type Rewriter struct {
	Repo     *git.Repo
	Location config.Location

	DeferReason    string // why git would fail if HEAD moved now
	UnderPreCommit bool   // the hook is a stage of the pre-commit program
	IndexFile      string // where GIT_INDEX_FILE leads, if it is set
}

// Head is what git says of HEAD. Its refs and its last move are read on first use.
type Head struct {
	Branch   string // "" when HEAD is detached
	Refs     func() ([]git.Ref, error)
	lastMove func() ([]git.Move, error)
}

// ReadHead reads HEAD's state. Where a rewrite is likely, it starts to read what that needs, while the caller works out its edits.
func ReadHead(repo *git.Repo, rewriteIsLikely bool) (Head, error) {
	refs, lastMove := sync.OnceValues(repo.Refs), sync.OnceValues(func() ([]git.Move, error) { return repo.Moves(1) })
	if rewriteIsLikely {
		go func() { _, _ = refs() }()
		go func() { _, _ = lastMove() }()
	}
	branch, err := repo.HeadRef()
	return Head{Branch: branch, Refs: refs, lastMove: lastMove}, err
}

// Commit is a commit, and how its files change.
type Commit struct {
	*git.Commit
	Edits []files.Edit
}

// Chain rewrites commits, which are oldest first and end at HEAD, and moves HEAD to the last. The work tree changes first, then the
// index, then the ref: a kill in between leaves the entry as an uncommitted change, never missing from files that HEAD has it in.
func (r Rewriter) Chain(head Head, chain []Commit) ([]git.Rewritten, error) {
	first := slices.IndexFunc(chain, func(c Commit) bool { return len(c.Edits) > 0 })
	if first < 0 {
		return nil, nil
	}
	chain = chain[first:]
	refs, err := head.Refs()
	if err = cmp.Or(err, r.checkSafe(), checkUnshared(chain, refs)); err != nil {
		return nil, err
	}
	tip := chain[len(chain)-1]
	checkout, err := r.planCheckout(tip.Edits)
	if err != nil {
		return nil, err
	}
	pairs, err := r.store(chain)
	if err != nil {
		return nil, err
	}
	if err := r.Repo.CopyNotes(refs, pairs); err != nil {
		return nil, err
	}
	moves, err := head.lastMove()
	if err != nil {
		return nil, err
	}
	newTip := NewID(pairs, tip.ID)
	return pairs, checkout.apply(newTip, tip.Edits, func() error {
		return r.Repo.ReplaceHead(tip.ID, newTip, head.Branch, append(moves, git.Move{})[0])
	})
}

// NewID is what a commit has been rewritten as, or its own id.
func NewID(pairs []git.Rewritten, id string) string {
	if i := slices.IndexFunc(pairs, func(pair git.Rewritten) bool { return pair.Old == id }); i >= 0 {
		return pairs[i].New
	}
	return id
}

// Uncommitted makes edits in the index and the work tree alone, and reports whether a file changed.
// Where that is unsafe, they stay as git left them.
func (r Rewriter) Uncommitted(head string, edits []files.Edit) (changed bool, err error) {
	if len(edits) == 0 || r.checkSafe() != nil {
		return false, nil //nolint:nilerr // the reason is said if the commit's own entry is deferred
	}
	checkout, err := r.planCheckout(edits)
	if err != nil {
		return false, err
	}
	return len(checkout.toDisk) > 0, checkout.apply(head, nil, r.Repo.RefreshIndex)
}

func (r Rewriter) checkSafe() error {
	_, unlocked := os.Lstat(filepath.Join(r.Repo.GitDir, "index.lock"))
	switch {
	case r.DeferReason != "":
		return TransientError(r.DeferReason)
	case r.UnderPreCommit: // it would fail to put the user's unstaged work back
		return errors.New("pre-commit has put unstaged changes aside")
	case !r.usesRealIndex():
		return TransientError("GIT_INDEX_FILE names another index")
	case unlocked == nil:
		return TransientError("another git process has locked the index")
	}
	return nil
}

func (r Rewriter) usesRealIndex() bool {
	if r.IndexFile == "" {
		return true
	}
	used, err := os.Stat(r.IndexFile)
	own, _ := os.Stat(filepath.Join(r.Repo.GitDir, "index"))
	return err == nil && os.SameFile(used, own)
}

// checkUnshared refuses a commit that is already pushed or tagged.
func checkUnshared(chain []Commit, refs []git.Ref) error {
	for _, ref := range refs {
		isShared := text.HasPrefix(ref.Name, "refs/remotes/", "refs/tags/")
		if isShared && slices.ContainsFunc(chain, func(c Commit) bool { return c.ID == ref.ID }) {
			return TransientError("the commit is already in " + ref.Name)
		}
	}
	return nil
}

// store writes the new commits. No ref moves.
func (r Rewriter) store(chain []Commit) ([]git.Rewritten, error) {
	var pairs []git.Rewritten
	successor := map[string]string{}
	for _, c := range chain {
		parents := slices.Clone(c.Parents)
		for i, parent := range parents {
			parents[i] = cmp.Or(successor[parent], parent)
		}
		if len(c.Edits) == 0 && slices.Equal(parents, c.Parents) {
			continue
		}
		id, err := r.Repo.Rewrite(c.ID, parents, c.Edits)
		if err != nil {
			return nil, err
		}
		successor[c.ID], pairs = id, append(pairs, git.Rewritten{Old: c.ID, New: id})
	}
	return pairs, nil
}
