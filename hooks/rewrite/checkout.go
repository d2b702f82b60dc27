package rewrite

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
	"ctxjournal/journal/merge"
	"ctxjournal/journal/prune"
)

// checkout is HEAD's edits, made separately to the index and to the work tree, so that each keeps what the user has there.
type checkout struct {
	tree            files.Tree
	staged          *git.Staged
	toIndex, toDisk []files.Edit
}

func (r Rewriter) planCheckout(edits []files.Edit) (*checkout, error) {
	c := &checkout{tree: files.Tree(r.Repo.Root)}
	if len(edits) == 0 {
		return c, nil
	}
	var paths []string
	for _, edit := range edits {
		paths = append(paths, edit.Path)
	}
	var err error
	if c.staged, err = r.Repo.StagedFiles(paths); err != nil {
		return nil, err
	}
	if err := r.checkTracked(c, edits); err != nil {
		return nil, err
	}
	index, disk := files.NewDraft(c.staged), files.NewDraft(r.Repo.WorkTree())
	checkedOut := slices.DeleteFunc(slices.Clone(edits), func(edit files.Edit) bool { return c.staged.Sparse(edit.Path) })
	if err := errors.Join(merge.Carry(index, r.Location, edits), merge.Carry(disk, r.Location, checkedOut)); err != nil {
		return nil, err
	}
	c.toIndex = index.Edits()
	c.toDisk, err = r.Repo.WorkTree().OnDisk(prune.CrashSafe(r.Location, disk.Edits()))
	return c, err
}

// checkTracked refuses to commit a file that the user keeps out of git, or to write through a link.
func (r Rewriter) checkTracked(c *checkout, edits []files.Edit) error {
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
		if content, there, err := files.ReadOrEmpty(r.Repo.WorkTree(), edit.Path); err != nil {
			return err
		} else if there && strings.ReplaceAll(content, "\r", "") != strings.ReplaceAll(edit.After, "\r", "") {
			return fmt.Errorf("%s exists and is not tracked", edit.Path)
		}
		added = append(added, edit.Path)
	}
	if added == nil {
		return nil
	}
	ignored, err := r.Repo.FirstIgnored(added)
	if ignored != "" {
		return fmt.Errorf("git ignores %s", ignored)
	}
	return err
}

// apply changes the work tree and the index, and then calls finish. If a step fails, it undoes those before it.
func (c *checkout) apply(head string, committed []files.Edit, finish func() error) error {
	stage := func(edits []files.Edit) error {
		if len(edits) == 0 {
			return nil
		}
		return c.staged.Apply(edits, head, func(edit files.Edit) bool {
			return slices.ContainsFunc(committed, func(other files.Edit) bool { return other.After == edit.After })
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
