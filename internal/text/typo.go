package text

import (
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Nearest returns the candidate that word is most likely a typo for, ignoring letter case.
// It suits a word that is known to be wrong. IsTypo is stricter.
func Nearest(word string, candidates []string) (nearest string, found bool) {
	best := min(len(word)/3, 3) + 1
	for _, candidate := range candidates {
		if distance := levenshtein.ComputeDistance(strings.ToLower(word), strings.ToLower(candidate)); distance < best {
			nearest, best = candidate, distance
		}
	}
	return nearest, nearest != ""
}

// Meant is Nearest for a word typed on a command line, which may also be the start of a name, or have two letters swapped.
func Meant(word string, names []string) (meant string, found bool) {
	letters := func(s string) []rune { return slices.Sorted(slices.Values([]rune(s))) }
	for _, name := range names {
		if len(word) >= 3 && (strings.HasPrefix(name, word) || slices.Equal(letters(word), letters(name))) {
			return name, true
		}
	}
	return Nearest(word, names)
}

// IsTypo reports whether two words differ in one place at most: by a changed letter, by two neighbours swapped,
// or by up to mostAdded letters that only one of them has.
func IsTypo(a, b string, mostAdded int) bool {
	x, y := Differing([]byte(a), []byte(b))
	switch {
	case len(x) == 0 || len(y) == 0:
		return len(x)+len(y) <= mostAdded
	case len(x) == 2 && len(y) == 2:
		return x[0] == y[1] && x[1] == y[0]
	}
	return len(x) == 1 && len(y) == 1
}

// Differing returns what is left of two lists without the start and the end that they share.
func Differing[E comparable](a, b []E) (restOfA, restOfB []E) {
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return a, b
}
