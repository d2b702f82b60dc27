package git

import (
	"bufio"
	"io"
	"slices"
)

// Delta is a Change with the modes of its two sides, so it may be of a folder too.
type Delta struct {
	Change
	OldMode, NewMode string
}

// IsFolder reports whether the path is a folder on either side.
func (d Delta) IsFolder() bool { return d.OldMode == ModeFolder || d.NewMode == ModeFolder }

// deltaReader reads git's raw format with -z. It keeps all that was added or deleted, and the edits of the files that edited accepts.
type deltaReader struct {
	*bufio.Reader
	edited func(path string) bool

	record []byte // ":100644 100644 OLD NEW M", then the path
	deltas []Delta
}

func newDeltaReader(out io.Reader, edited func(path string) bool) *deltaReader {
	return &deltaReader{Reader: bufio.NewReaderSize(out, 64<<10), edited: edited}
}

// next reads up to a byte that starts no delta. If the output ends there, the error is io.EOF.
func (r *deltaReader) next() ([]Delta, error) {
	for r.deltas = r.deltas[:0]; ; {
		if first, err := r.Peek(1); err != nil || first[0] != ':' {
			return slices.Clone(r.deltas), err
		}
		meta, err := r.ReadSlice(0)
		if err != nil {
			return nil, err
		}
		r.record = append(r.record[:0], meta[:len(meta)-1]...)
		name, err := r.ReadSlice(0)
		if err != nil {
			return nil, err
		}
		r.keep(name[:len(name)-1])
	}
}

func (r *deltaReader) keep(name []byte) {
	end := len(r.record)
	status, size := r.record[end-1], (end-len(":100644 100644   M"))/2
	if status == 'U' || status == 'M' && (r.record[1] == '0' || !r.edited(string(name))) {
		return
	}
	r.record = append(r.record, name...)
	record := string(r.record)
	change := Change{Path: record[end:], Status: status, Old: record[15 : 15+size], New: record[16+size : 16+2*size]}
	r.deltas = append(r.deltas, Delta{change, record[1:7], record[8:14]})
}
