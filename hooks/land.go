package hooks

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
	"ctxjournal/journal"
	"ctxjournal/journal/merge"
)

// passing is a reason not to rewrite that will be gone by the next commit.
type passing string

func (p passing) Error() string { return string(p) }

// land rewrites the chain and moves HEAD to it. The work tree changes first, then the index, then
// the ref: a kill in between leaves the entry as an uncommitted change, never missing from files that HEAD has it in.
func (f *fold) land(links []*link) error {
	first := slices.IndexFunc(links, func(l *link) bool { return len(l.edits) > 0 })
	if first < 0 {
		return nil
	}
	if err := f.checkSafe(links[first:]); err != nil {
		return err
	}
	tip := links[len(links)-1]
	checkout, err := f.planCheckout(tip.edits)
	if err != nil {
		return err
	}
	pairs, err := f.rewrite(links[first:])
	if err != nil {
		return err
	}
	if err := f.repo.CopyNotes(f.refs, pairs); err != nil {
		return err
	}
	if err := checkout.apply(tip, func() error { return f.moveHead(tip) }); err != nil {
		return err
	}
	return f.redirectStackedBranches(pairs)
}

func (f *fold) checkSafe(links []*link) error {
	switch {
	case f.hindrance != "":
		return passing(f.hindrance)
	case f.Getenv("PRE_COMMIT") != "": // it would fail to put the user's unstaged work back
		return errors.New("pre-commit has put unstaged changes aside")
	case !f.usesRealIndex():
		return passing("GIT_INDEX_FILE names another index")
	case exists(f.repo.GitDir, "index.lock"):
		return passing("another git process has locked the index")
	}
	for _, ref := range f.refs {
		shared := strings.HasPrefix(ref.Name, "refs/remotes/") || strings.HasPrefix(ref.Name, "refs/tags/")
		if shared && slices.ContainsFunc(links, func(l *link) bool { return l.commit.ID == ref.ID }) {
			return passing("the commit is already in " + ref.Name)
		}
	}
	return nil
}

func (f *fold) usesRealIndex() bool {
	named := f.Getenv("GIT_INDEX_FILE")
	if named == "" {
		return true
	}
	used, err := os.Stat(f.locate(named))
	own, _ := os.Stat(filepath.Join(f.repo.GitDir, "index"))
	return err == nil && os.SameFile(used, own)
}

func (f *fold) rewrite(links []*link) ([]git.Rewritten, error) {
	var pairs []git.Rewritten
	successor := map[string]string{}
	for _, l := range links {
		parents := slices.Clone(l.commit.Parents)
		for i, parent := range parents {
			if id := successor[parent]; id != "" {
				parents[i] = id
			}
		}
		if l.id = l.commit.ID; len(l.edits) == 0 && slices.Equal(parents, l.commit.Parents) {
			continue
		}
		var err error
		if l.id, err = f.repo.Rewrite(l.commit.ID, parents, l.edits); err != nil {
			return nil, err
		}
		successor[l.commit.ID], pairs = l.id, append(pairs, git.Rewritten{Old: l.commit.ID, New: l.id})
	}
	return pairs, nil
}

// checkout is HEAD's edits, made separately to the index and to the work tree, so that each keeps what the user has there.
type checkout struct {
	tree            files.Tree
	staged          *git.Staged
	toIndex, toDisk []files.Edit
}

func (f *fold) planCheckout(edits []files.Edit) (*checkout, error) {
	c := &checkout{tree: files.Tree(f.repo.Root)}
	if len(edits) == 0 {
		return c, nil
	}
	var paths []string
	for _, edit := range edits {
		paths = append(paths, edit.Path)
	}
	var err error
	if c.staged, err = f.repo.StagedFiles(paths); err != nil {
		return nil, err
	}
	if err := f.checkTracked(c, edits); err != nil {
		return nil, err
	}
	index, disk := files.NewDraft(c.staged), files.NewDraft(f.repo.WorkTree())
	checkedOut := slices.DeleteFunc(slices.Clone(edits), func(edit files.Edit) bool { return c.staged.Sparse(edit.Path) })
	if err := errors.Join(merge.Carry(index, f.cfg, edits), merge.Carry(disk, f.cfg, checkedOut)); err != nil {
		return nil, err
	}
	c.toIndex = index.Edits()
	c.toDisk, err = f.repo.WorkTree().OnDisk(journal.CrashSafe(f.cfg, disk.Edits()))
	return c, err
}

// checkTracked refuses to commit a file that the user keeps out of git, or to write through a link.
func (f *fold) checkTracked(c *checkout, edits []files.Edit) error {
	var added []string
	for _, edit := range edits {
		if resolved, err := c.tree.Resolve(edit.Path); err != nil {
			return err
		} else if !strings.EqualFold(resolved, edit.Path) {
			return fmt.Errorf("%s leads through a symlink", edit.Path)
		}
		if !edit.Create || c.staged.Has(edit.Path) {
			continue
		}
		if content, there, err := files.ReadOrEmpty(f.repo.WorkTree(), edit.Path); err != nil {
			return err
		} else if there && strings.ReplaceAll(content, "\r", "") != strings.ReplaceAll(edit.After, "\r", "") {
			return fmt.Errorf("%s exists and is not tracked", edit.Path)
		}
		added = append(added, edit.Path)
	}
	if added == nil {
		return nil
	}
	ignored, err := f.repo.FirstIgnored(added)
	if ignored != "" {
		return fmt.Errorf("git ignores %s", ignored)
	}
	return err
}

// apply changes the work tree and the index, and then calls finish. If a step fails, it undoes those before it.
func (c *checkout) apply(tip *link, finish func() error) error {
	stage := func(edits []files.Edit) error {
		if len(edits) == 0 {
			return nil
		}
		return c.staged.Apply(edits, tip.id, func(edit files.Edit) bool {
			return slices.ContainsFunc(tip.edits, func(committed files.Edit) bool { return committed.After == edit.After })
		})
	}
	err := c.tree.Apply(c.toDisk)
	if err == nil {
		if err = stage(c.toIndex); err == nil {
			if err = finish(); err == nil {
				return nil
			}
			err = errors.Join(err, stage(files.Reverse(c.toIndex)))
		}
	}
	return errors.Join(err, c.tree.Undo(c.toDisk))
}
