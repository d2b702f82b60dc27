package text

import (
	"slices"
	"strings"
)

// IsLetter reports whether c is an ASCII letter.
func IsLetter[C byte | rune](c C) bool { return c|0x20 >= 'a' && c|0x20 <= 'z' }

// IsLower reports whether c is an ASCII letter in lower case.
func IsLower[C byte | rune](c C) bool { return c >= 'a' && c <= 'z' }

// IsDigit reports whether c is an ASCII digit.
func IsDigit[C byte | rune](c C) bool { return c >= '0' && c <= '9' }

// IsAlphanumeric reports whether c is an ASCII letter or digit.
func IsAlphanumeric[C byte | rune](c C) bool { return IsLetter(c) || IsDigit(c) }

// HasDigit reports whether s holds an ASCII digit.
func HasDigit(s string) bool { return strings.ContainsAny(s, "0123456789") }

// ContainsAny reports whether s holds one of the parts.
func ContainsAny(s string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(s, part) })
}

// HasPrefix reports whether s starts with one of the prefixes.
func HasPrefix(s string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(s, prefix) })
}

// HasSuffix reports whether s ends with one of the suffixes.
func HasSuffix(s string, suffixes ...string) bool {
	return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(s, suffix) })
}
