package merge

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"ctxjournal/internal/text"
	"ctxjournal/journal/page"
)

func TestMergesOfFoldedPages(t *testing.T) {
	const (
		top      = "# M\n\n## 2026-01-09\n\n- n\n"
		newDay   = "# M\n\n## 2026-01-10\n\n- x\n\n## 2026-01-09\n\n- n\n"
		day1     = "\n## 2026-01-01\n\n- a\n"
		day2     = "\n## 2026-01-02\n\n- c\n- b\n"
		year     = "\n## 2026\n\n"
		a, b, c  = "- 2026-01-01: a\n", "- 2026-01-02: b\n", "- 2026-01-02: c\n"
		unfolded = top + day2 + day1
		all      = top + year + c + b + a
	)
	for _, c := range []mergeCase{
		{"one folds and the other adds", unfolded, newDay + day2 + day1, all, newDay + year + c + b + a},
		{"both fold, to different days", unfolded, newDay + day2 + year + a, all, newDay + year + c + b + a},
		{"one folds what the other deletes", unfolded, all, top + "\n## 2026-01-02\n\n- c\n" + day1, top + year + c + a},
		{"one deletes what the other folds", unfolded, top + day2, all, top + year + c + b},
		{"one folds what the other rewords", unfolded, all, top + day2 + "\n## 2026-01-01\n\n- z\n", top + "\n## 2026-01-01\n\n- z\n" + year + c + b},
		{"one folds what the other adds to", unfolded, all, unfolded + "  - why\n", top + day1 + "  - why\n" + year + c + b},
		{"one folds what the other pins", unfolded, all, "# M\n\n## Pinned\n\n- a\n" + top[4:] + day2, "# M\n\n## Pinned\n\n- a\n" + top[4:] + year + c + b},
		{"a deletion is picked onto a page that never folded", all, newDay + day2 + day1, top + year + c + b, newDay + day2},
		{"the commit that folded is reverted", all, newDay + year + c + a, unfolded, newDay + "\n## 2026-01-02\n\n- c\n" + day1},
	} {
		c.check(t, PageFile.Merge)
		c.check(t, driverMerge(t, PageFile))
	}
}

// editedPage is a page after some random edits, with the lessons that it should have, each as "DAY WORDS".
type editedPage struct {
	text    string
	lessons map[string]bool
}

func lessonsOn(p *page.Page) []string {
	var lessons []string
	for s, b := range p.Blocks {
		if name := datedNameOf(s, b); strings.HasPrefix(name.key, "lesson") {
			lessons = append(lessons, name.day+" "+name.key)
		}
	}
	slices.Sort(lessons)
	return lessons
}

// edited adds, deletes and folds lessons, and writes prose under days. The author's name makes the new text unique.
func (e editedPage) edited(t *rapid.T, author string, steps int) editedPage {
	e.lessons = maps.Clone(e.lessons)
	for i := range rapid.IntRange(0, steps).Draw(t, "steps") {
		p := page.Parse(e.text)
		day := rapid.SampledFrom([]string{"2025-12-30", "2025-12-31", "2026-01-01", "2026-01-02", "2026-01-03"}).Draw(t, "day")
		words := fmt.Sprintf("lesson %s%d", author, i)
		switch rapid.SampledFrom([]string{"add", "add", "add", "delete", "fold", "prose"}).Draw(t, "step") {
		case "add":
			p.AddBullet(p.DaySection(day), words)
			e.lessons[day+" "+words] = true
		case "delete":
			if len(e.lessons) > 0 {
				gone := rapid.SampledFrom(lessonsOn(p)).Draw(t, "lesson")
				p.Remove(func(_ *page.Section, b *page.Block) bool { return strings.HasSuffix(gone, " "+b.Words()) })
				delete(e.lessons, gone)
			}
		case "fold":
			p.Fold(func(s *page.Section, _ *page.Block) bool {
				return s.Day <= day && !slices.ContainsFunc(s.Blocks, func(b *page.Block) bool { return b.Marker() == "" })
			})
		case "prose":
			if heading := "## " + day + p.EOL; author != "theirs" && strings.Contains(e.text, heading) {
				p = page.Parse(strings.Replace(e.text, heading, heading+p.EOL+"Prose by "+words+"."+p.EOL, 1))
			}
		}
		e.text = p.String()
	}
	return e
}

// However two sides fold, a merge has once each lesson that neither deleted, under its own date, and all the prose.
func TestFoldingLosesAndDoublesNothing(t *testing.T) {
	mergeLines := realMerger(t)
	rapid.Check(t, func(t *rapid.T) {
		start := rapid.SampledFrom([]string{"# M\n", "# M\n\n## Rules\n\n- Stays.\n", "# M\n\n## 2026\n\nA plan.\n", "## 2020-01-01: A\n\n## 2020-01-02: B\n"}).Draw(t, "page")
		start = text.WithLineEnd(start, rapid.SampledFrom([]string{"\n", "\r\n"}).Draw(t, "line end"))
		base := editedPage{start, map[string]bool{}}.edited(t, "base", 12)
		ours, theirs := base.edited(t, "ours", 6), base.edited(t, "theirs", 6)
		if rapid.Bool().Draw(t, "swapped") {
			ours, theirs = theirs, ours
		}
		want := maps.Clone(ours.lessons)
		maps.Copy(want, theirs.lessons)
		maps.DeleteFunc(want, func(name string, _ bool) bool {
			return !pick(base.lessons[name], ours.lessons[name], theirs.lessons[name])
		})
		byDriver, clean, err := PageFile.MergeOrConflict(base.text, ours.text, theirs.text, mergeLines)
		if err != nil || !clean {
			t.Fatalf("error %v, or a conflict:\n%s", err, byDriver)
		}
		for _, merged := range []string{byDriver, PageFile.Merge(base.text, ours.text, theirs.text)} {
			prose := max(strings.Count(ours.text, "Prose"), strings.Count(theirs.text, "Prose"))
			if !slices.Equal(lessonsOn(page.Parse(merged)), slices.Sorted(maps.Keys(want))) || strings.Count(merged, "Prose") != prose {
				t.Fatalf("base\n%s\nours\n%s\ntheirs\n%s\nmerged\n%s", base.text, ours.text, theirs.text, merged)
			}
		}
	})
}
