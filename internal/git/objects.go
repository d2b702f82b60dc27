package git

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os/exec"
	"strconv"
	"strings"
	"sync"

	"ctxjournal/internal/files"
)

// Object is a blob, tree, commit or tag, with its raw content.
type Object struct {
	ID, Type, Data string
}

// objectReader is one long-lived git process, such as `git cat-file --batch`.
type objectReader struct {
	sync.Mutex
	cmd *exec.Cmd
	in  io.WriteCloser
	out *bufio.Reader

	pipe   io.Closer       // what out reads
	stderr strings.Builder // read only once the process has ended

	largest Object // a hook reads the log from the commit, and again from the index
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

func (r *Repo) localObject(name string, limit int64) (Object, error) {
	if strings.ContainsAny(name, "\r\n") {
		return Object{}, fmt.Errorf("%q: %w", name, fs.ErrNotExist)
	}
	reader := &r.objects
	reader.Lock()
	defer reader.Unlock()
	if name != "" && name == reader.largest.ID {
		return reader.largest, nil
	}
	if err := r.startObjects(); err != nil {
		return Object{}, err
	}
	object, found, err := reader.ask(name, limit)
	if err != nil {
		failure := reader.fail("cat-file", err)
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
	if len(object.Data) > len(reader.largest.Data) {
		reader.largest = object
	}
	return object, nil
}

// EachObject reads several objects by their ids, git working on the next while visit has one. It passes over
// what it cannot read, for Object to say why. Visit must not read objects itself.
func (r *Repo) EachObject(ids []string, visit func(Object)) {
	reader := &r.objects
	reader.Lock()
	defer reader.Unlock()
	if len(ids) == 0 || r.startObjects() != nil {
		return
	}
	in := reader.in
	go func() { _, _ = io.WriteString(in, strings.Join(ids, "\n")+"\n") }() // if git has ended, reading fails too
	for range ids {
		object, found, err := reader.answer(math.MaxInt64)
		if err != nil {
			reader.close()
			return
		}
		if found {
			visit(object)
		}
	}
}

// ExpectReads starts the process that reads objects, so that the first of them need not wait for it.
func (r *Repo) ExpectReads() {
	r.objects.Lock()
	defer r.objects.Unlock()
	_ = r.startObjects() // a failure that matters is met again
}

// startObjects sees to it that objects has its process. The caller holds its lock.
func (r *Repo) startObjects() error {
	if r.objects.cmd == nil {
		if err := r.objects.start(r.offline("cat-file", "--batch")); err != nil {
			return fmt.Errorf("starting git: %w", err)
		}
	}
	return nil
}

func (o *objectReader) start(cmd *exec.Cmd) error {
	o.stderr.Reset()
	cmd.Stderr = &o.stderr
	in, err := cmd.StdinPipe()
	if err != nil {
		return err
	}
	out, err := cmd.StdoutPipe()
	if err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	o.cmd, o.in, o.out, o.pipe = cmd, in, bufio.NewReaderSize(out, 64<<10), out
	return nil
}

func (o *objectReader) ask(name string, limit int64) (object Object, found bool, err error) {
	if _, err := io.WriteString(o.in, name+"\n"); err != nil {
		return object, false, err
	}
	return o.answer(limit)
}

func (o *objectReader) answer(limit int64) (object Object, found bool, err error) {
	header, err := o.out.ReadString('\n')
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
		part, err := o.out.Peek(min(size+1-data.Len(), o.out.Size()))
		if err != nil {
			return object, false, err
		}
		data.Write(part)
		_, _ = o.out.Discard(len(part))
	}
	return Object{ID: fields[0], Type: fields[1], Data: data.String()[:size]}, true, nil
}

func (o *objectReader) close() {
	if o.cmd != nil {
		_, _ = o.in.Close(), o.pipe.Close() // git may be partway through an answer that was refused
		_ = o.cmd.Wait()                    // every answer was checked as it came
		o.cmd = nil
	}
}

// fail ends a process that could not be read from, and says why in git's words, if it had any.
func (o *objectReader) fail(command string, cause error) *Error {
	o.close()
	return &Error{Command: command, Stderr: cmp.Or(strings.TrimSpace(o.stderr.String()), cause.Error())}
}

// ErrMissingContent means that a file or folder exists, and that a partial clone lacks its object.
var ErrMissingContent = errors.New("its content is missing from this clone")

// missingContent is the error for a file or folder that exists, and whose object is absent. It must not pass for fs.ErrNotExist.
func missingContent(name string) error {
	return fmt.Errorf("%s: %w; %s", name, ErrMissingContent, partialCloneRemedy)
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
