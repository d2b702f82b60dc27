package pathhistory

import (
	"cmp"
	"errors"
	"hash/maphash"
	"io/fs"
	"slices"
	"strings"

	"ctxjournal/internal/git"
)

// library reads blobs, each once, and notes when one is missing.
type library struct {
	objects   *git.Repo
	texts     map[string]string
	textBytes int
	sketches  map[string]sketch
	seed      maphash.Seed
	copies    func(blob string) int // how many files have it now
	misses    int                   // how often something asked for was not in this clone
	walkErr   error                 // the first failure to read commits or trees
	readErr   error                 // the first failure to read an object, other than its absence
}

// keptText bounds the memory that cached blobs take.
const keptText = 16 << 20

func newLibrary(repo *git.Repo, copies func(string) int) *library {
	if copies == nil {
		copies = func(string) int { return 0 }
	}
	return &library{objects: repo, copies: copies, texts: map[string]string{}, sketches: map[string]sketch{}, seed: maphash.MakeSeed()}
}

// Incomplete reports whether anything that was asked for is missing from this clone.
func (l *library) Incomplete() bool { return l.misses > 0 }

// Text returns a blob's content, if this clone has it.
func (l *library) Text(id string) (string, bool) {
	if content, known := l.texts[id]; known {
		return content, content != ""
	}
	content := l.load(id)
	if l.textBytes += len(content); l.textBytes > keptText {
		clear(l.texts)
		l.textBytes = len(content)
	}
	l.texts[id] = content
	return content, content != ""
}

func (l *library) load(id string) string {
	object, found := l.lookUp(id)
	if !found {
		l.misses++
	}
	return object.Data
}

// lookUp reads an object that need not exist. If git fails, it finds nothing, and Err says why.
func (l *library) lookUp(name string) (git.Object, bool) {
	object, err := l.objects.Object(name)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		l.readErr = cmp.Or(l.readErr, err)
	}
	return object, err == nil
}

// failedWalk notes that commits or trees could not be read.
func (l *library) failedWalk(err error) {
	l.misses++
	l.walkErr = cmp.Or(l.walkErr, err)
}

// Err is a failure of git that this clone's missing objects do not explain. With one, no answer can be trusted.
func (l *library) Err() error {
	if l.readErr == nil && l.walkErr != nil && !l.objects.LacksTrees() {
		return l.walkErr
	}
	return l.readErr
}

// sketch is a text as the sorted pieces of its lines, without indentation or a licence header. A piece is a hash with the length in its low byte.
type sketch struct {
	pieces  []uint64
	size    int
	missing bool
}

const longestPiece = 64

func (l *library) sketchOf(content string) sketch {
	s := sketch{pieces: make([]uint64, 0, len(content)/(longestPiece/2))}
	for line := range strings.Lines(withoutLicence(content)) {
		for line = strings.TrimSpace(line); line != ""; {
			size := min(len(line), longestPiece)
			s.pieces, s.size = append(s.pieces, maphash.String(l.seed, line[:size])<<8|uint64(size)), s.size+size
			line = line[size:]
		}
	}
	slices.Sort(s.pieces)
	return s
}

func (l *library) cachedSketch(key string, read func() string) sketch {
	s, known := l.sketches[key]
	if !known {
		misses := l.misses
		s = l.sketchOf(read())
		s.missing = l.misses > misses
		l.sketches[key] = s
	} else if s.missing {
		l.misses++
	}
	return s
}

// before sketches a file as it was before its event.
func (t *Trail) before(e Event) sketch {
	if e.OldMode == git.ModeSubmodule {
		return sketch{}
	}
	return t.cachedSketch(e.Old, func() string { return t.load(e.Old) })
}

// after sketches a file as its event left it.
func (t *Trail) after(e Event) sketch {
	switch {
	case e.NewMode == git.ModeSubmodule:
		return sketch{}
	case e.New != "":
		return t.cachedSketch(e.New, func() string { return t.load(e.New) })
	}
	return t.cachedSketch("/"+e.Path, func() string {
		content, _ := t.steps[e.Step].read(e.Path) // a file that cannot be read is like no other
		return content
	})
}

// compare says of each piece of s whether other has it too.
func (s sketch) compare(other sketch, visit func(piece uint64, has bool)) {
	theirs := other.pieces
	for _, piece := range s.pieces {
		for len(theirs) > 0 && theirs[0] < piece {
			theirs = theirs[1:]
		}
		has := len(theirs) > 0 && theirs[0] == piece
		if visit(piece, has); has {
			theirs = theirs[1:]
		}
	}
}

// without returns the pieces of s that other lacks.
func (s sketch) without(other sketch) sketch {
	var rest sketch
	s.compare(other, func(piece uint64, has bool) {
		if !has {
			rest.pieces, rest.size = append(rest.pieces, piece), rest.size+int(piece&0xff)
		}
	})
	return rest
}

// within is the share of s that other has too, from 0 to 1.
func (s sketch) within(other sketch) float64 {
	shared := 0
	s.compare(other, func(piece uint64, has bool) {
		if has {
			shared += int(piece & 0xff)
		}
	})
	return float64(shared) / float64(max(s.size, 1))
}

// similarity is the share of the larger text that both have, as git measures renames.
func (s sketch) similarity(other sketch) float64 {
	return s.within(other) * float64(s.size) / float64(max(s.size, other.size, 1))
}
