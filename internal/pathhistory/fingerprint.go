package pathhistory

import (
	"hash/maphash"
	"slices"
	"strings"

	"ctxjournal/internal/git"
)

// fingerprint is a text as the sorted pieces of its lines, without indentation or a licence header. A piece is a hash with the length in its low byte.
type fingerprint struct {
	pieces  []uint64
	size    int
	missing bool
}

const longestPiece = 64

func (b *blobCache) fingerprintOf(content string) fingerprint {
	f := fingerprint{pieces: make([]uint64, 0, len(content)/(longestPiece/2))}
	for line := range strings.Lines(withoutLicence(content)) {
		for line = strings.TrimSpace(line); line != ""; {
			size := min(len(line), longestPiece)
			f.pieces, f.size = append(f.pieces, maphash.String(b.seed, line[:size])<<8|uint64(size)), f.size+size
			line = line[size:]
		}
	}
	slices.Sort(f.pieces)
	return f
}

// cachedFingerprint calls read only for a key that is new. Each use of a text that is missing counts as a miss.
func (b *blobCache) cachedFingerprint(key string, read func() string) fingerprint {
	f, known := b.fingerprints.Get(key)
	if !known {
		misses := b.misses
		f = b.fingerprintOf(read())
		f.missing = b.misses > misses
		b.fingerprints.Add(key, f)
	} else if f.missing {
		b.misses++
	}
	return f
}

// before is the fingerprint of a file as it was before its event.
func (t *Timeline) before(e Event) fingerprint {
	if e.OldMode == git.ModeSubmodule {
		return fingerprint{}
	}
	return t.cachedFingerprint(e.Old, func() string { return t.load(e.Old) })
}

// after is the fingerprint of a file as its event left it.
func (t *Timeline) after(e Event) fingerprint {
	switch {
	case e.NewMode == git.ModeSubmodule:
		return fingerprint{}
	case e.New != "":
		return t.cachedFingerprint(e.New, func() string { return t.load(e.New) })
	}
	return t.cachedFingerprint("/"+e.Path, func() string {
		content, _ := t.steps[e.Step].read(e.Path) // a file that cannot be read is like no other
		return content
	})
}

// without returns the pieces of f that other lacks.
func (f fingerprint) without(other fingerprint) fingerprint {
	var rest fingerprint
	theirs := other.pieces
	for _, piece := range f.pieces {
		for len(theirs) > 0 && theirs[0] < piece {
			theirs = theirs[1:]
		}
		if len(theirs) > 0 && theirs[0] == piece {
			theirs = theirs[1:]
		} else {
			rest.pieces, rest.size = append(rest.pieces, piece), rest.size+int(piece&0xff)
		}
	}
	return rest
}

// within is the share of f that other has too, from 0 to 1.
func (f fingerprint) within(other fingerprint) float64 {
	shared := 0
	for i, j := 0, 0; i < len(f.pieces) && j < len(other.pieces); {
		ours, theirs := f.pieces[i], other.pieces[j]
		if ours == theirs {
			shared += int(ours & 0xff)
		}
		i, j = i+oneIf(ours <= theirs), j+oneIf(theirs <= ours) // the processor cannot foresee a branch on hashes
	}
	return float64(shared) / float64(max(f.size, 1))
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// similarity is the share of the larger text that both have, as git measures renames.
func (f fingerprint) similarity(other fingerprint) float64 {
	return f.within(other) * float64(f.size) / float64(max(f.size, other.size, 1))
}
