package git

import (
	"runtime"
	"strconv"
)

const (
	partSize  = 1024 // commits that one process reads
	mostParts = 4    // that are read at one time
)

// longWalk is a Walk from one commit that is read in parts. Most walks end within the first part,
// so that is read alone. After it, several processes read a part each.
type longWalk struct {
	start func(from string, skip int) *Walk

	parts []*Walk // the first is being read
	given int     // how many of its steps
	next  string  // the commit of the next step
}

// walkFrom starts at the commit with an id, and ends at the first step whose parent isEnd accepts.
func (r *Repo) walkFrom(tip string, isEnd func(commit string) bool, keepEdit func(path string) bool) *longWalk {
	start := func(from string, skip int) *Walk {
		return r.walkUntil(isEnd, keepEdit, "--skip="+strconv.Itoa(skip), "--max-count="+strconv.Itoa(partSize), from)
	}
	return &longWalk{start: start, parts: []*Walk{start(tip, 0)}}
}

// Next returns the next step. The caller stops at the walk's end, which the last step's parent shows.
func (w *longWalk) Next() (Step, bool) {
	if w.given == partSize {
		w.parts[0].Close()
		w.parts, w.given = w.parts[1:], 0
		for len(w.parts) < min(runtime.GOMAXPROCS(0), mostParts) {
			w.parts = append(w.parts, w.start(w.next, len(w.parts)*partSize))
		}
	}
	step, more := w.parts[0].Next()
	w.next, w.given = step.firstParent(), w.given+1
	return step, more
}

// Err says why Next returned no step.
func (w *longWalk) Err() error { return w.parts[0].Err() }

// Close ends the walk.
func (w *longWalk) Close() {
	for _, part := range w.parts {
		part.Close()
	}
}
