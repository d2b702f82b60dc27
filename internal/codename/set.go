package codename

import (
	"encoding/binary"
	"iter"

	"ctxjournal/internal/cache"
)

// set is some names to look for in a great deal of text. It is safe for concurrent use.
//
// It does not split the text into words. It looks at four bytes every few bytes, and reads the word there only if they may be from a name.
type set struct {
	names  map[string]string // each gives itself, so that finding one makes no copy
	key    string            // tells the set from others in the cache
	stride int               // between looks: no name can fit in the gap
	pieces [1 << 16]bool     // by the hash of four bytes
}

const pieceSize = 4 // which no name is shorter than

func hashPiece(b []byte) uint16 { return uint16(binary.LittleEndian.Uint32(b) * 0x9E3779B1 >> 16) } //nolint:gosec // the shift leaves 16 bits

func newSet(names []string) *set {
	s := &set{names: make(map[string]string, len(names)), key: cache.Key(names...), stride: 4}
	for _, name := range names {
		s.names[name], s.stride = name, min(s.stride, len(name)-pieceSize+1)
	}
	for _, name := range names {
		middle := []byte(name[(len(name)-pieceSize+1-s.stride)/2:]) // where words join, which is rarer than a start such as "get"
		for i := range s.stride {
			s.pieces[hashPiece(middle[i:])] = true
		}
	}
	return s
}

// in yields each name that a text has as a whole word, and where it starts.
func (s *set) in(content []byte) iter.Seq2[string, int] {
	return func(yield func(string, int) bool) {
		for at := s.nextPiece(content, 0); at >= 0; at = s.nextPiece(content, at+1) {
			start := at
			for start > 0 && isNameByte(content[start-1]) {
				start--
			}
			for at < len(content) && isNameByte(content[at]) {
				at++
			}
			if name := s.names[string(content[start:at])]; name != "" && !yield(name, start) {
				return
			}
		}
	}
}

// nextPiece returns the next offset that may lie in a name, or -1.
func (s *set) nextPiece(content []byte, from int) int {
	for at, stride := from, s.stride; at+pieceSize <= len(content); at += stride {
		if s.pieces[hashPiece(content[at:at+pieceSize])] && isNameByte(content[at]) {
			return at
		}
	}
	return -1
}
