package codename

import (
	"cmp"
	"path"
	"slices"
	"sort"
	"strings"

	"ctxjournal/internal/words"
)

// What makes a version of a file likely to have had a name, in points.
const (
	pointsIfNamed       = 8 // the text near the name has the file's name
	pointsIfWrittenWith = 6 // the commit that wrote the name made this version
	pointsPerWord       = 4 // that the name shares with the file's name
	pointsIfDeleted     = 3
	pointsIfInFolder    = 4 // the text describes a subfolder that holds the file
	pointsIfNotTest     = 5 // nor a manifest
)

// version is a change, with the points that rank it.
type version struct {
	edit
	points int
}

// rankVersions lists the changes that replaced a version of a file which may show one of the names, the likeliest first.
// Those are the versions that the newest changes replaced, and the older ones from the moments when the names were written.
func (h *history) rankVersions(uses []Use) (recent, older []edit) {
	var versions []version
	hints, isCurrent := newHints(uses), make(map[string]bool, len(h.Files))
	for _, file := range h.Files {
		isCurrent[file.ID] = true
	}
	for file, edits := range h.edits {
		var ties []int
		points := 0
		for i, e := range edits {
			made := len(h.steps)
			if i+1 < len(edits) {
				made = edits[i+1].step
			}
			from, to, isRecent := hints.firstBefore(e.step), hints.firstBefore(made), h.isRecent(e)
			if isRecent || h.EveryVersion {
				to = len(uses)
			}
			isUnstaged := e.step == 0 && e.New == ""
			if e.Status == 'A' || from == to || isCurrent[e.Old] && !isUnstaged {
				continue
			}
			if ties == nil {
				ties = hints.tiesTo(file)
				points = count(edits[0].Status == 'D')*pointsIfDeleted + count(!isTest(file) && !isManifest(file))*pointsIfNotTest
			}
			best := 0
			for u := from; u < to; u++ {
				best = max(best, ties[u]+count(hints.uses[u].Written == made && made < len(h.steps))*pointsIfWrittenWith)
			}
			versions = append(versions, version{e, best + points})
		}
	}
	return h.inOrder(versions)
}

// inOrder sorts versions by their points, and parts the recent from the older. It lists an older blob only once.
func (h *history) inOrder(versions []version) (recent, older []edit) {
	slices.SortFunc(versions, func(a, b version) int {
		if order := cmp.Or(b.points-a.points, a.step-b.step); order != 0 {
			return order
		}
		return strings.Compare(a.Path, b.Path)
	})
	listed := make(map[string]bool, len(versions))
	for _, v := range versions {
		if h.isRecent(v.edit) {
			recent = append(recent, v.edit)
		} else if !listed[v.Old] {
			older, listed[v.Old] = append(older, v.edit), true
		}
	}
	return recent, older
}

// hints is what the uses of names say of the files that may have had them.
type hints struct {
	uses     []Use            // newest first
	byWord   map[string][]int // the uses whose name has a word
	byFile   map[string][]int // the uses whose text has a file's name, without its extension
	byFolder map[string][]int // the uses whose text describes a folder

	words map[string][]string // wordsOf each name of a file or folder so far
	ties  []int               // what tiesTo last returned
}

func newHints(uses []Use) hints {
	h := hints{uses: slices.Clone(uses), byWord: map[string][]int{}, byFile: map[string][]int{}, byFolder: map[string][]int{},
		words: map[string][]string{}, ties: make([]int, len(uses))}
	slices.SortStableFunc(h.uses, func(a, b Use) int { return cmp.Compare(a.Written, b.Written) })
	for i, use := range h.uses {
		h.byFolder[use.Folder] = append(h.byFolder[use.Folder], i)
		for _, word := range wordsOf(use.Name) {
			h.byWord[word] = append(h.byWord[word], i)
		}
		for word := range strings.FieldsFuncSeq(use.Around, func(c rune) bool { return !words.IsPart(c) && !strings.ContainsRune("_-.", c) }) {
			if stem := stemOf(word); stem != "" && !slices.Contains(h.byFile[stem], i) {
				h.byFile[stem] = append(h.byFile[stem], i)
			}
		}
	}
	return h
}

// firstBefore returns the place of the first use that was written before a step.
func (h hints) firstBefore(step int) int {
	return sort.Search(len(h.uses), func(i int) bool { return h.uses[i].Written > step })
}

// tiesTo gives points to the uses that hint at a file, by their places. The next call overwrites the result.
func (h hints) tiesTo(file string) []int {
	ties, stem := h.ties, stemOf(path.Base(file))
	clear(ties)
	for end := len(file); end > 0; end = strings.LastIndexByte(file[:end], '/') {
		for _, use := range h.byFolder[file[:end]] {
			ties[use] += pointsIfInFolder
		}
	}
	for _, use := range h.byFile[stem] {
		ties[use] += pointsIfNamed
	}
	for _, word := range h.wordsOf(stem) {
		for _, use := range h.byWord[word] {
			ties[use] += pointsPerWord
		}
	}
	for _, word := range h.wordsOf(path.Base(path.Dir(file))) {
		for _, use := range h.byWord[word] {
			ties[use] += pointsPerWord / 2
		}
	}
	return ties
}

func (h hints) wordsOf(name string) []string {
	all, known := h.words[name]
	if !known {
		all = wordsOf(name)
		h.words[name] = all
	}
	return all
}

func stemOf(name string) string {
	stem, _, _ := strings.Cut(name, ".")
	return stem
}

// wordsOf splits a name into its words, in lower case and without a plural's s. It leaves out the shortest, such as "to".
func wordsOf(name string) (all []string) {
	for _, word := range words.InName(name) {
		if len(word) > 2 {
			all = append(all, strings.TrimSuffix(strings.ToLower(word), "s"))
		}
	}
	return all
}
