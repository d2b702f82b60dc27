package git

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"strconv"
	"strings"

	"ctxjournal/internal/files"
)

// Object is a blob, tree, commit or tag, with its raw content.
type Object struct {
	ID, Type, Data string
}

// Object reads the object with the given name, such as "HEAD", an id or "HEAD:README.md".
// All calls share one git process. An unknown name gives fs.ErrNotExist, as does content that a partial clone lacks.
func (r *Repo) Object(name string) (Object, error) { return r.ObjectUpTo(name, math.MaxInt64) }

// ObjectUpTo is Object, but gives files.ErrTooLarge for one of over limit bytes, without reading it.
func (r *Repo) ObjectUpTo(name string, limit int64) (Object, error) {
	object, err := r.localObject(name, limit)
	if !r.onDemand || !errors.Is(err, fs.ErrNotExist) {
		return object, err
	}
	if err := r.download(name); err != nil {
		return Object{}, err
	}
	return r.localObject(name, limit)
}

// PrepareToRead starts the process that Object uses, so that it is ready once the caller is.
func (r *Repo) PrepareToRead() {
	r.catFile.Lock()
	defer r.catFile.Unlock()
	_ = r.startCatFile() // a failure is met again
}

func (r *Repo) startCatFile() error {
	return r.catFile.start(r.offline, withSmallCaches("cat-file", "--batch")...)
}

func (r *Repo) localObject(name string, limit int64) (Object, error) {
	if strings.ContainsAny(name, "\r\n") {
		return Object{}, fmt.Errorf("%q: %w", name, fs.ErrNotExist)
	}
	r.catFile.Lock()
	defer r.catFile.Unlock()
	if name != "" && name == r.largest.ID {
		return r.largest, nil
	}
	if strings.HasPrefix(name, ":") {
		r.dropStaleIndex()
	}
	if err := r.startCatFile(); err != nil {
		return Object{}, err
	}
	_, _ = io.WriteString(r.catFile.in, name+"\n") // if git has ended, reading fails too
	object, found, err := readObject(r.catFile.out, limit)
	if err != nil {
		failure := r.catFile.fail(err)
		switch {
		case failure.lacksObject(): // some versions of git end, where others answer "missing"
			err = fs.ErrNotExist
		case !errors.Is(err, files.ErrTooLarge):
			err = failure
		}
		return Object{}, fmt.Errorf("reading %s: %w", name, err)
	}
	if !found {
		return Object{}, fmt.Errorf("%s: %w", name, fs.ErrNotExist)
	}
	if len(object.Data) > len(r.largest.Data) {
		r.largest = object
	}
	return object, nil
}

// dropStaleIndex ends `git cat-file` if the index has changed since it was last asked for a staged file, since it reads the index only once.
func (r *Repo) dropStaleIndex() {
	now, _ := os.Stat(r.indexFile()) // nil if there is none
	if r.askedForStaged && !isSameVersion(r.indexWhenAsked, now) {
		r.catFile.stop()
	}
	r.askedForStaged, r.indexWhenAsked = true, now
}

// isSameVersion reports whether a file is known to be unchanged. Git replaces the index, and never writes into it.
func isSameVersion(a, b fs.FileInfo) bool {
	return os.SameFile(a, b) && a.ModTime().Equal(b.ModTime()) && a.Size() == b.Size()
}

// readObject reads one answer of `git cat-file --batch`.
func readObject(out *bufio.Reader, limit int64) (object Object, found bool, err error) {
	header, err := out.ReadString('\n')
	if err != nil {
		return object, false, err
	}
	fields := strings.Fields(header)
	size, err := strconv.Atoi(fields[len(fields)-1])
	if err != nil { // "NAME missing" or "NAME ambiguous"
		return object, false, nil //nolint:nilerr // that is git's answer, not a failure
	}
	if int64(size) > limit {
		return object, false, files.ErrTooLarge
	}
	var data strings.Builder
	data.Grow(size + 1)
	for data.Len() <= size { // io.CopyN would make a buffer for each object
		part, err := out.Peek(min(size+1-data.Len(), out.Size()))
		if err != nil {
			return object, false, err
		}
		data.Write(part)
		_, _ = out.Discard(len(part))
	}
	return Object{ID: fields[0], Type: fields[1], Data: data.String()[:size]}, true, nil
}

// fileContent reads the blob of a file that exists.
func (r *Repo) fileContent(name, id string, limit int64) (string, error) {
	blob, err := r.ObjectUpTo(id, limit)
	switch {
	case errors.Is(err, files.ErrTooLarge):
		return "", files.TooLarge(name, limit)
	case errors.Is(err, fs.ErrNotExist):
		return "", missingContent(name)
	}
	return blob.Data, err
}

// Has reports whether there is an object with the given name, such as "HEAD:README.md".
func (r *Repo) Has(name string) (bool, error) {
	_, err := r.Object(name)
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	return err == nil, err
}
