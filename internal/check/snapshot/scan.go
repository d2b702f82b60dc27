package snapshot

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
)

// Scan reads many regular files, faster than Read and as they are stored, and passes over those of more than limit bytes.
// It calls visit concurrently, maybe twice for a file, with content that is valid only during the call.
func (s *Snapshot) Scan(wanted []git.File, limit int, visit func(file git.File, content []byte)) error {
	var onDisk, stored []git.File
	var paths, blobs []string
	for _, file := range wanted {
		if s.disk != "" && !file.Sparse {
			onDisk = append(onDisk, file)
		} else {
			stored, paths, blobs = append(stored, file), append(paths, file.Path), append(blobs, file.ID)
		}
	}
	failures := make([]error, len(onDisk))
	InParallel(len(onDisk), func(i int) {
		failures[i] = scanFile(filepath.Join(string(s.disk), onDisk[i].Path), limit, func(content []byte) { visit(onDisk[i], content) })
	})
	readBlobs := func() error {
		return s.repo.EachBlob(blobs, limit, func(i int, content []byte) { visit(stored[i], content) })
	}
	err := readBlobs()
	if errors.Is(err, fs.ErrNotExist) && s.commit != "" && s.repo.FetchFiles(s.commit, paths) == nil { // the Action has the files of another commit
		err = readBlobs()
	}
	return errors.Join(append(failures, err)...)
}

var scanBuffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

func scanFile(location string, limit int, visit func(content []byte)) error {
	file, err := files.OpenQuickly(location)
	if err != nil {
		return err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil || !info.Mode().IsRegular() || info.Size() > int64(limit) {
		return err
	}
	buffer, _ := scanBuffers.Get().(*bytes.Buffer)
	defer scanBuffers.Put(buffer)
	buffer.Grow(int(info.Size()))
	content := buffer.AvailableBuffer()[:info.Size()]
	if _, err := io.ReadFull(file, content); err != nil {
		return err
	}
	visit(content)
	return nil
}

// UnstagedEdits lists the files on disk whose content may differ from the index. Pending has only those that were added or deleted.
func (s *Snapshot) UnstagedEdits() ([]git.Change, error) {
	changes, err := s.unstaged()
	var edits []git.Change
	for _, change := range changes {
		if change.Status == 'M' {
			change.New = ""
			edits = append(edits, change)
		}
	}
	return edits, err
}

// MayDifferFromBlob reports whether what is read for a file may be other than its blob, or it has none.
func (s *Snapshot) MayDifferFromBlob(file git.File) bool {
	if s.disk == "" || file.Sparse {
		return false
	}
	changes, err := s.unstaged()
	_, isChanged := slices.BinarySearchFunc(changes, file.Path, func(c git.Change, name string) int { return strings.Compare(c.Path, name) })
	return err != nil || isChanged || file.Unwatched || file.ID == ""
}

func (s *Snapshot) findUnstaged() ([]git.Change, error) {
	if s.disk == "" {
		return nil, nil
	}
	return s.repo.UnstagedChanges()
}
