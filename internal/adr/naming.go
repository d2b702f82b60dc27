package adr

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"ctxjournal/internal/text"
	"ctxjournal/internal/words"
)

// maxSlug keeps a name, in any script, well inside what file systems allow.
const maxSlug = 60

// serial says what sets a folder's names in order.
type serial int

const (
	dashedDate  serial = iota // 2026-04-22-x
	compactDate               // 20260422-x
	number                    // 0007-x, ADR-007-x, ADR 007 - X
)

// naming is how a folder's records are named: prefix, serial, gap, and the title's words joined by space.
type naming struct {
	prefix, gap, space string
	serial             serial
	width              int // of a number, in digits
	highest            int // the highest number in use
	extension          string
	latest             string // the name that sorts last by serial
}

var recordName = text.Pattern(`^([A-Za-z]{1,12}[-_ ]?)?(?:(\d{4}-\d\d-\d\d)|((?:19|20)\d{6})|(\d{1,6}))(?:( - |[-_ ]|\. ?)(.+))?$`)

// parseName returns the naming that one name shows. ok is false if it has no number or date.
func parseName(name string) (n naming, ok bool) {
	parts := recordName().FindStringSubmatch(stem(name))
	if parts == nil {
		return n, false
	}
	n = naming{prefix: parts[1], gap: cmp.Or(parts[5], "-"), space: "-", extension: path.Ext(name), latest: name}
	switch {
	case parts[3] != "":
		n.serial = compactDate
	case parts[4] != "":
		n.serial, n.width = number, len(parts[4])
		n.highest = atoi(parts[4])
	}
	switch {
	case strings.Contains(n.gap+parts[6], " "):
		n.space = " "
	case strings.Count(n.gap+parts[6], "_") > strings.Count(n.gap+parts[6], "-"):
		n.space = "_"
	}
	return n, true
}

// series tells apart the runs of names that may share a folder, such as ADR-001 and RFC-001.
func (n naming) series() string {
	return strings.ToLower(strings.TrimRight(n.prefix, "-_ ")) + strconv.Itoa(int(n.serial))
}

// seriesOf returns the series of a name, or "" for one with no number or date.
func seriesOf(name string) string {
	if n, ok := parseName(name); ok {
		return n.series()
	}
	return ""
}

// numberIn returns the number in a record's name, or -1.
func numberIn(name string) int {
	if n, ok := parseName(name); ok && n.serial == number {
		return n.highest
	}
	return -1
}

// namingOf returns the naming of the latest name in the largest series.
func namingOf(names []string) naming {
	counts, latest := map[string]int{}, map[string]naming{}
	best := naming{gap: "-", space: "-", extension: ".md"}
	for _, name := range names {
		n, ok := parseName(name)
		if !ok {
			continue
		}
		series := n.series()
		counts[series]++
		if n.highest >= latest[series].highest {
			latest[series] = n
		}
		if counts[series] >= counts[best.series()] {
			best = latest[series]
		}
	}
	return best
}

// Name returns the path for a new record: never one that exists, or that Name gave before.
func (f *Folder) Name(title, day string) string {
	n := &f.naming
	lead := strings.Join(strings.FieldsFunc(day, func(c rune) bool { return c < '0' || c > '9' }), "-")
	switch n.serial {
	case compactDate:
		lead = strings.ReplaceAll(lead, "-", "")
	case number:
		n.highest++
		lead = fmt.Sprintf("%0*d", n.width, n.highest)
	}
	base := n.prefix + lead + n.gap + slug(title, n.space)
	name := base + n.extension
	for again := 2; f.taken[strings.ToLower(name)]; again++ {
		name = base + n.space + strconv.Itoa(again) + n.extension
	}
	f.taken[strings.ToLower(name)] = true
	return path.Join(f.Dir, name)
}

// slug keeps a title's letters and digits, in any script, and nothing that a path or a shell gives meaning to.
func slug(title, space string) string {
	title = strings.NewReplacer("'", "", "’", "").Replace(text.Clean(title))
	if space != " " {
		title = strings.ToLower(title)
	}
	joined := strings.Join(words.Split(title), space)
	if len(joined) > maxSlug {
		if end := strings.LastIndex(joined[:maxSlug+1], space); end > maxSlug/2 {
			return joined[:end]
		}
		joined = strings.TrimSuffix(strings.ToValidUTF8(joined[:maxSlug], ""), space)
	}
	return cmp.Or(joined, "decision")
}

// Duplicate is a number that several records bear, as happens when branches each add one.
type Duplicate struct {
	Number int
	Paths  []string
}

// Duplicates lists the numbers that are used more than once, lowest first. A translation
// (0007-x.ja.md) is the same record as its original.
func (f *Folder) Duplicates() []Duplicate {
	byNumber, seen := map[int][]string{}, map[string]bool{}
	for _, name := range f.names {
		n, ok := parseName(name)
		original := translation().ReplaceAllString(name, "")
		isNumbered := ok && n.serial == number
		if isNumbered && n.series() == f.naming.series() && !seen[original] {
			seen[original] = true
			byNumber[n.highest] = append(byNumber[n.highest], path.Join(f.Dir, name))
		}
	}
	var duplicates []Duplicate
	for _, n := range slices.Sorted(maps.Keys(byNumber)) {
		if len(byNumber[n]) > 1 {
			duplicates = append(duplicates, Duplicate{n, byNumber[n]})
		}
	}
	return duplicates
}

var translation = text.Pattern(`(?:\.[a-z]{2}(?:[-_][A-Za-z]{2,4})?)?\.\w+$`)

// NextNumber is the lowest number above all that are in use.
func (f *Folder) NextNumber() int { return f.naming.highest + 1 }
