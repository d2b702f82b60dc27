package codename

import (
	"slices"

	"ctxjournal/internal/git"
)

// Dropped reads a patch for the names that its removed lines define, and that none of its added lines has. It lists them by file.
// Other files may still have them.
func Dropped(patch []git.ChangedLine) map[string][]string {
	dropped := map[string][]string{}
	for _, line := range patch {
		if !line.Removed || !MayDefine(line.Path) {
			continue
		}
		for span := range identifiers(line.Text) {
			before, name, after := line.Text[:span.Start], span.In(line.Text), line.Text[span.End:]
			if len(name) < shortest || len(line.Text) > 2*longestSide {
				continue
			}
			if mayBeMember(line.Path, before, name, after) || roleOf(line.Path, before, name, after) >= Keyed {
				dropped[line.Path] = append(dropped[line.Path], name)
			}
		}
	}
	if len(dropped) == 0 {
		return nil
	}
	isAdded := map[string]bool{}
	for _, line := range patch {
		if line.Removed || !IsCode(line.Path) {
			continue
		}
		for span := range identifiers(line.Text) {
			isAdded[span.In(line.Text)] = true
		}
	}
	for file, names := range dropped {
		dropped[file] = slices.DeleteFunc(names, func(name string) bool { return isAdded[name] })
		if len(dropped[file]) == 0 {
			delete(dropped, file)
		}
	}
	return dropped
}

// Names reports whether a document gives any of some words as a name, rather than as a plain word.
func Names(document string, words []string) bool {
	content := []byte(document)
	for word, at := range newSet(words).in(content) {
		before, after := lineAround(content, at, at+len(word))
		if slices.Contains(In(before+word+after), word) {
			return true
		}
	}
	return false
}
