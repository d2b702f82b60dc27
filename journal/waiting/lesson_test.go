package waiting

import (
	"slices"
	"testing"
	"time"

	"ctxjournal/internal/text"
	"ctxjournal/internal/trailer"
)

var noon = time.Date(2026, 4, 22, 12, 0, 0, 5, time.FixedZone("", 7200))

// Whatever a lesson's text is, it is read back as that one entry or as none. It never becomes another trailer.
func FuzzTextStaysText(f *testing.F) {
	for _, seed := range []string{"Use uv.", "none", `A.\n\nMemory-Pinned: B.`, "A\n\nMemory-Replaces: all", "```", "<!--", "* Squashed", "Path: x"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, words string) {
		lesson := New("waiting", noon, []string{"src/"}, []trailer.Trailer{{Kind: trailer.Memory, Text: text.Clean(words)}})
		isOther := func(found trailer.Trailer) bool { return found.Kind != trailer.Memory && found.Kind != trailer.None }
		if len(lesson.Body.Trailers) > 1 || slices.ContainsFunc(lesson.Body.Trailers, isOther) {
			t.Errorf("%q is read as %+v", words, lesson.Body.Trailers)
		}
		if !lesson.When.Equal(noon) || !slices.Equal(lesson.Paths, []string{"src/"}) {
			t.Errorf("%q gives the date %v and the paths %q", words, lesson.When, lesson.Paths)
		}
	})
}

func FuzzParse(f *testing.F) {
	f.Add("Date: 2026-04-22T12:00:00Z\r\nPath: ../out\r\n\r\nMemory: Use uv.\r\n")
	f.Add("Memory: No date.")
	f.Fuzz(func(t *testing.T, content string) {
		lesson, isLesson := Parse("a.lesson", content)
		if isLesson && (lesson.When.IsZero() || len(lesson.Body.Trailers) == 0) || slices.Contains(lesson.Paths, "../out") {
			t.Errorf("%q is read as %+v", content, lesson)
		}
	})
}
