package trailer

import (
	"fmt"
	"slices"
	"strings"

	"ctxjournal/internal/text"
)

// NearMisses returns a one-line warning for each line that was probably meant as an entry and is not one.
func NearMisses(message string, extraKeys []string) []string {
	if len(message) > MaxBytes {
		return nil
	}
	var warnings []string
	for _, lines := range unsquash(splitLines(message), extraKeys) {
		subject, rest := cutSubject(lines)
		for _, line := range subject[min(1, len(subject)):] {
			if key := meantKey(line, extraKeys); key != "" {
				warnings = append(warnings, fmt.Sprintf("%q is part of the subject, so it is not captured: put a blank line above it", key+":"))
			}
		}
		warnings = append(warnings, bodyMisses(rest, extraKeys)...)
	}
	return warnings[:min(len(warnings), MaxEntries)]
}

func bodyMisses(lines, extraKeys []string) []string {
	var warnings []string
	all := paragraphs(lines)
	for n, p := range all {
		found := paragraphFields(lines[:p.end], p.start, extraKeys)
		isLast := n == len(all)-1 || isAllTrailers(lines[all[n+1].start:all[n+1].end], extraKeys)
		for _, f := range found {
			if warning := fieldMiss(f, isLast, extraKeys); warning != "" {
				warnings = append(warnings, warning)
			}
		}
		for i := p.start; i < p.end && isLast; i++ {
			for len(found) > 0 && found[0].end <= i {
				found = found[1:]
			}
			if len(found) > 0 && found[0].start <= i {
				continue
			}
			if warning := placeMiss(lines, i, p, extraKeys); warning != "" {
				warnings = append(warnings, warning)
			}
		}
	}
	return warnings
}

// fieldMiss judges a line that stands where a trailer does.
func fieldMiss(f field, isLast bool, extraKeys []string) string {
	trailer, known := lookUp(f.key, extraKeys)
	switch value := text.Clean(f.value); {
	case known && value == "" && isLast && !isLower(f.key):
		return fmt.Sprintf("%q has no text, so nothing is captured", trailer.Key+":")
	case known && !f.counts && isLower(f.key) && isLast && f.end > f.start+1 && !isMeasurement(value):
		return fmt.Sprintf("%q in lower case is read as prose when its text wraps: write %q", f.key+":", trailer.Key+":")
	case !known && value != "" && !isMeasurement(value) && f.counts:
		if key := slipFor(f.key, extraKeys); key != "" {
			return fmt.Sprintf("%q is not captured: did you mean %q?", f.key+":", key+":")
		}
	}
	return ""
}

// placeMiss judges a line that is no trailer.
func placeMiss(lines []string, i int, p span, extraKeys []string) string {
	key := meantKey(strings.TrimLeft(lines[i], " \t"), extraKeys)
	switch {
	case key == "":
		return ""
	case isIndented(lines[i]) && i == p.start && len(lines[i])-len(strings.TrimLeft(lines[i], " \t")) < 4:
		return fmt.Sprintf("%q is indented, so it is not captured: start it at the margin", key+":")
	case !isIndented(lines[i]) && i > p.start && strings.ContainsAny(lines[i-1][len(lines[i-1])-1:], ".!?)`") || !isIndented(lines[i]) && i == p.end-1:
		return fmt.Sprintf("%q follows prose directly, so it is not captured: put a blank line above it", key+":")
	}
	return ""
}

// meantKey returns the journal's key that opens a line which would be an entry in the right place.
func meantKey(line string, extraKeys []string) string {
	key, value, isField := cutKey(line, extraKeys)
	if !isField {
		return ""
	}
	if trailer, isEntry := (field{key: key, value: value, counts: !isLower(key)}).entry(extraKeys); isEntry {
		return trailer.Key
	}
	return ""
}

// slipFor returns the journal's key that key is a slip of the finger for. Other words, such as "Precision", are not slips.
func slipFor(key string, extraKeys []string) string {
	typed := strings.ReplaceAll(strings.ToLower(key), "_", "-")
	switch typed {
	case "memory-pin", "pinned-memory", "memorypinned":
		return ownKeys[Pinned]
	case "memory-replace", "memory-replaced", "memory-supersedes":
		return ownKeys[Replaces]
	}
	for _, known := range slices.Concat(ownKeys[:], extraKeys) {
		meant := strings.ToLower(known)
		if len(meant) >= 6 && typed != meant+"s" && isOneSlip(typed, meant) {
			return known
		}
	}
	return ""
}

// isOneSlip reports whether at most one letter is added, dropped, changed, or swapped with its neighbour.
func isOneSlip(a, b string) bool {
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for a != "" && b != "" && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return len(a) <= 1 && len(b) <= 1 || len(a) == 2 && len(b) == 2 && a[0] == b[1] && a[1] == b[0]
}
