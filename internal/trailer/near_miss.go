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
		body := withListsAsTrailers(rest, extraKeys)
		warnings = append(warnings, bodyMisses(body, extraKeys)...)
		if misses := markdownMisses(body); misses != nil && !hasPlainMemory(body, extraKeys) { // else the author knows the form
			warnings = append(warnings, misses...)
		}
	}
	return warnings[:min(len(warnings), MaxEntries)]
}

// hasPlainMemory reports whether a body has a plain "Memory:" trailer that is captured.
func hasPlainMemory(body, extraKeys []string) bool {
	return slices.ContainsFunc(fields(body, extraKeys), func(f field) bool {
		trailer, isEntry := f.entry(extraKeys)
		return isEntry && trailer.isPlainMemory()
	})
}

func bodyMisses(lines, extraKeys []string) []string {
	var warnings []string
	all := paragraphs(lines)
	for n, p := range all {
		found := paragraphFields(lines[:p.end], p.start, extraKeys)
		isLast := n == len(all)-1 || isAllTrailers(lines[all[n+1].start:all[n+1].end], extraKeys)
		warnings = append(warnings, untilMisses(lines[p.start:p.end], extraKeys)...)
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

var untilLookalike = text.Pattern(`(?i)^(memory until|(?:valid[- ])?until|expires|expiry) ?:(.*)`)

// untilMisses warns of a date beside an entry, under a key that would be anyone's elsewhere.
func untilMisses(paragraph, extraKeys []string) []string {
	if !slices.ContainsFunc(paragraph, func(line string) bool { return meantKey(line, extraKeys) != "" }) {
		return nil
	}
	var warnings []string
	for _, line := range paragraph {
		if match := untilLookalike().FindStringSubmatch(line); match != nil && text.HasDigit(match[2]) {
			warnings = append(warnings, didYouMean(match[1], untilKey))
		}
	}
	return warnings
}

func didYouMean(typed, meant string) string {
	return fmt.Sprintf("%q is not captured: did you mean %q?", typed+":", meant+":")
}

// fieldMiss returns the warning for a line that stands where a trailer does, or "". isLast says that only trailers follow its paragraph.
func fieldMiss(f field, isLast bool, extraKeys []string) string {
	trailer, known := lookUp(f.key, extraKeys)
	value := text.Clean(f.value)
	wrapsInLowerCase := !f.mayBeEntry && isLower(f.key) && f.end > f.start+1
	switch {
	case isMeasurement(value) && correctKey(f.key, nil) != untilKey: // a date has no letters either
	case !known:
		if key := correctKey(f.key, extraKeys); key != "" && value != "" && f.mayBeEntry {
			return didYouMean(f.key, key)
		}
	case isLast && !hasWords(value) && !isLower(f.key):
		return fmt.Sprintf("%q has no text, so nothing is captured", trailer.Key+":")
	case isLast && wrapsInLowerCase:
		return fmt.Sprintf("%q in lower case is read as prose when its text wraps: write %q", f.key+":", trailer.Key+":")
	}
	return ""
}

// placeMiss returns the warning for line i of a paragraph, which stands where no trailer does, or "".
func placeMiss(lines []string, i int, p span, extraKeys []string) string {
	const codeIndent = 4
	unindented := strings.TrimLeft(lines[i], " \t")
	key, indent := meantKey(unindented, extraKeys), len(lines[i])-len(unindented)
	followsSentence := i > p.start && text.HasSuffix(lines[i-1], ".", "!", "?", ")", "`")
	switch {
	case key == "" || indent >= codeIndent:
	case indent > 0 && i == p.start:
		return fmt.Sprintf("%q is indented, so it is not captured: start it at the margin", key+":")
	case indent == 0 && (followsSentence || i == p.end-1):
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
	if trailer, isEntry := (field{key: key, value: value, mayBeEntry: !isLower(key)}).entry(extraKeys); isEntry {
		return trailer.Key
	}
	return ""
}

// correctKey returns the journal's key that key is a mistake for, or "". Other words, such as "Precision", are not mistakes.
func correctKey(key string, extraKeys []string) string {
	const shortest = 6 // a shorter key is one letter away from too many words
	typed := strings.ReplaceAll(strings.ToLower(key), "_", "-")
	known := slices.Clone(ownKeys)
	for _, extra := range extraKeys {
		known = append(known, ownKey{name: extra})
	}
	for _, own := range known {
		meant := strings.ToLower(own.name)
		isTypo := len(meant) >= shortest && typed != meant+"s" && text.IsTypo(typed, meant, 1)
		if isTypo || slices.Contains(own.mistakes, typed) {
			return own.name
		}
	}
	return ""
}
