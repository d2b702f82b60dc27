package git

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"ctxjournal/internal/files"
)

// WorkTree is the files on disk as git understands them, where files.Tree has their bytes. It reads and writes
// UTF-8 whatever a file's working-tree-encoding, and follows a symlink that was checked out as a plain file.
type WorkTree struct {
	repo *Repo
	disk files.Tree
}

// WorkTree returns the repository's files on disk.
func (r *Repo) WorkTree() WorkTree { return WorkTree{r, files.Tree(r.Root)} }

// Limits of the usual systems on symlinks.
const (
	longestLink = 1024
	mostLinks   = 40
)

// Resolve follows the symlinks in a path, as files.Tree does.
func (w WorkTree) Resolve(name string) (string, error) {
	name, err := w.followTextLinks(name)
	if err != nil {
		return "", err
	}
	return w.disk.Resolve(name)
}

// followTextLinks follows the symlinks that core.symlinks=false has turned into files that hold their targets.
func (w WorkTree) followTextLinks(name string) (string, error) {
	name = path.Clean(name)
	for range mostLinks {
		link, target, err := w.textLinkIn(name)
		if link == "" {
			return name, err
		}
		followed := path.Join(path.Dir(link), target)
		if path.IsAbs(target) || !files.Inside(followed) {
			return "", fmt.Errorf("%s %w", name, files.ErrOutside)
		}
		if _, err := os.Lstat(filepath.Join(w.repo.Root, followed)); errors.Is(err, fs.ErrNotExist) {
			return "", fmt.Errorf("%s %w", link, files.ErrDangling)
		}
		name = path.Join(followed, strings.TrimPrefix(name, link))
	}
	return "", fmt.Errorf("%s is a symlink that loops", name)
}

// IsTextLink reports whether git is known to have checked a symlink out as a plain file at this path.
func (w WorkTree) IsTextLink(name string) bool {
	link, _, _ := w.textLinkIn(name)
	return link == name
}

// textLinkIn finds such a link in a path. Git is asked only about a short file with no line end.
func (w WorkTree) textLinkIn(name string) (link, target string, err error) {
	for link = name; link != path.Dir(link); link = path.Dir(link) {
		info, err := os.Lstat(filepath.Join(w.repo.Root, link))
		if err != nil {
			continue
		}
		if !info.Mode().IsRegular() || info.Size() == 0 || info.Size() > longestLink {
			break
		}
		target, err = w.disk.Read(link)
		if err != nil || strings.Contains(target, "\n") {
			return "", "", err
		}
		staged, err := w.repo.StagedFiles([]string{link})
		if staged.entries[link].mode != ModeSymlink {
			return "", "", err
		}
		return link, target, nil
	}
	return "", "", nil
}

// Read returns a file's text.
func (w WorkTree) Read(name string) (string, error) { return w.ReadUpTo(name, files.MaxSize) }

// ReadUpTo is Read, but refuses a file over limit bytes without reading it.
func (w WorkTree) ReadUpTo(name string, limit int64) (string, error) {
	name, err := w.followTextLinks(name)
	if err != nil {
		return "", err
	}
	content, err := w.disk.ReadUpTo(name, limit)
	if err != nil {
		return "", err
	}
	return w.decode(name, content)
}

// decode turns a file's bytes on disk into its text.
func (w WorkTree) decode(name, content string) (string, error) {
	c, err := w.repo.conversionOf(name)
	switch {
	case err != nil:
		return "", err
	case c.encoding != "":
		return w.repo.fromDisk(name, content)
	}
	return content, c.checkOpened(name, content)
}

// List returns the names in a folder, sorted.
func (w WorkTree) List(dir string) ([]string, error) {
	dir, err := w.followTextLinks(dir)
	if err != nil {
		return nil, err
	}
	return w.disk.List(dir)
}

// Find lists the tracked files of one name below the top folder, whether or not they are on disk.
func (w WorkTree) Find(name string) ([]string, error) { return w.repo.IndexPaths("*/" + name) }

// Apply writes the edits as files.Tree does.
func (w WorkTree) Apply(edits []files.Edit) error {
	onDisk, err := w.OnDisk(edits)
	if err != nil {
		return err
	}
	return w.disk.Apply(onDisk)
}

// OnDisk turns edits of text into edits of the bytes on disk, for files.Tree.
func (w WorkTree) OnDisk(edits []files.Edit) ([]files.Edit, error) {
	onDisk := make([]files.Edit, len(edits))
	for i, edit := range edits {
		var err error
		if onDisk[i], err = w.encode(edit); err != nil {
			return nil, fmt.Errorf("cannot write %s: %w", edit.Path, err)
		}
	}
	return onDisk, nil
}

// encode gives a file its encoding. A new one also gets the line ends of a checkout, without which core.safecrlf refuses to add it.
func (w WorkTree) encode(edit files.Edit) (_ files.Edit, err error) {
	if edit.Path, err = w.followTextLinks(edit.Path); err != nil {
		return edit, err
	}
	c, err := w.repo.conversionOf(edit.Path)
	if err != nil || c.encoding == "" && !w.mayNeedCRLF(edit) {
		return edit, err
	}
	if !edit.Create {
		raw, err := w.disk.Read(edit.Path)
		if err != nil {
			return edit, err
		}
		if content, err := w.decode(edit.Path, raw); err != nil || content != edit.Before {
			return edit, err // it was made from the bytes, or Apply will find that the file has changed
		}
		edit.Before = raw
	}
	for _, content := range []*string{&edit.After, &edit.Interim} {
		if *content == "" {
			continue
		}
		if *content, err = w.asCheckedOut(edit.Path, *content, c); err != nil {
			return edit, err
		}
	}
	return edit, nil
}

// mayNeedCRLF reports whether an edit makes a file that a checkout may give CRLF. A script never runs with those.
func (w WorkTree) mayNeedCRLF(edit files.Edit) bool {
	if !edit.Create || strings.HasPrefix(edit.After, "#!") {
		return false
	}
	return w.repo.conversions.hints().crlf || w.repo.mayHaveAttribute(edit.Path, "eol=crlf")
}

// asCheckedOut is the bytes that a checkout would write for a text.
func (w WorkTree) asCheckedOut(name, content string, c conversion) (string, error) {
	stored, err := w.repo.Clean(name, content)
	if err != nil {
		return "", err
	}
	raw, err := w.repo.toDisk(name, stored)
	if err != nil || c.encoding == "" {
		return raw, err
	}
	// Git leaves a text that it cannot encode in UTF-8, and would later read that as other characters.
	back, err := w.repo.fromDisk(name, raw)
	if err == nil && strings.ReplaceAll(back, "\r\n", "\n") != strings.ReplaceAll(content, "\r\n", "\n") {
		err = fmt.Errorf("its working-tree-encoding, %s, cannot hold the new text", c.encoding)
	}
	return raw, err
}

// Staged returns a tracked file's text as it would be after a checkout from the index.
func (w WorkTree) Staged(name string) (string, error) {
	raw, err := w.repo.run("cat-file", "--filters", ":0:"+name)
	if err != nil {
		return "", err
	}
	return w.decode(name, raw)
}
