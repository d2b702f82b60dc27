package snapshot

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"syscall"

	"ctxjournal/internal/git"
)

// Scan reads many regular files, faster than Read and as they are stored, and passes over those of more than limit bytes.
// It calls visit concurrently, maybe twice for a file, with content that is valid only during the call.
func (s *Snapshot) Scan(files []git.File, limit int, visit func(content []byte)) error {
	var onDisk, stored, blobs []string
	for _, file := range files {
		if s.disk != "" && !file.Sparse {
			onDisk = append(onDisk, file.Path)
		} else {
			stored, blobs = append(stored, file.Path), append(blobs, file.ID)
		}
	}
	failures := make([]error, len(onDisk))
	InParallel(len(onDisk), func(i int) { failures[i] = scanFile(filepath.Join(string(s.disk), onDisk[i]), limit, visit) })
	readBlobs := func() error { return s.repo.EachBlob(blobs, limit, func(_ int, content []byte) { visit(content) }) }
	err := readBlobs()
	if errors.Is(err, fs.ErrNotExist) && s.commit != "" && s.repo.FetchFiles(s.commit, stored) == nil { // the Action has the files of another commit
		err = readBlobs()
	}
	return errors.Join(append(failures, err)...)
}

var scanBuffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

func scanFile(location string, limit int, visit func(content []byte)) error {
	file, err := os.OpenFile(location, os.O_RDONLY|syscall.O_NONBLOCK, 0) // a pipe may have taken the file's place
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
	if s.disk == "" {
		return nil, nil
	}
	changes, err := s.repo.UnstagedChanges()
	var edits []git.Change
	for _, change := range changes {
		if change.Status == 'M' {
			change.New = ""
			edits = append(edits, change)
		}
	}
	return edits, err
}
