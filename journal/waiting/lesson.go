// Package waiting reads and writes the lessons that `remember` has left for the journal's writer to take in.
// Each is a small file of its own, so that two agents or two branches never write the same one.
package waiting

import (
	"fmt"
	"math/rand/v2"
	"path"
	"slices"
	"strings"
	"time"

	"ctxjournal/internal/config"
	"ctxjournal/internal/files"
	"ctxjournal/internal/text"
	"ctxjournal/internal/trailer"
	"ctxjournal/journal/eventlog"
)

// Lesson is one file. It has the form of a commit message, with a date and paths in the place of the subject:
//
//	Date: 2026-04-22T09:30:00.123456789+02:00
//	Path: src/pay.go
//
//	Memory: Stripe retries webhooks for three days.
type Lesson struct {
	File    string // from the top of the work tree
	Content string

	When  time.Time
	Paths []string // a folder ends in "/"
	Body  trailer.Body
}

const (
	dateKey   = "Date"
	pathKey   = "Path"
	extension = config.LessonExtension
)

// New makes a lesson in a folder, by writing its file and reading that back. Each path and each trailer's text is one line.
// The file's name is random, so two agents that say the same at the same moment do not write one file.
func New(folder string, when time.Time, paths []string, trailers []trailer.Trailer) Lesson {
	var content strings.Builder
	content.WriteString(dateKey + ": " + when.Format(time.RFC3339Nano) + "\n")
	for _, file := range paths {
		content.WriteString(pathKey + ": " + file + "\n")
	}
	content.WriteString("\n")
	for _, t := range trailers {
		content.WriteString(t.Kind.Key() + ": " + t.Text + "\n")
	}
	name := fmt.Sprintf("%s-%012x%s", eventlog.Day(when), rand.Uint64N(1<<48), extension)
	lesson, _ := Parse(path.Join(folder, name), content.String())
	return lesson
}

// Parse reads a file. It is no lesson unless it has a date and states or retires an entry.
func Parse(file, content string) (lesson Lesson, isLesson bool) {
	lesson = Lesson{File: file, Content: content}
	message := strings.TrimSpace(strings.TrimPrefix(content, text.BOM))
	for line := range strings.Lines(message) {
		key, value, _ := strings.Cut(text.Clean(line), ": ")
		if key == "" {
			break
		}
		if strings.EqualFold(key, dateKey) {
			lesson.When, _ = time.Parse(time.RFC3339Nano, value) // it stays zero
		} else if strings.EqualFold(key, pathKey) && files.Inside(value) {
			lesson.Paths = append(lesson.Paths, value)
		}
	}
	lesson.Body = trailer.ParseExact(message)
	isWellFormed := !lesson.When.IsZero() && len(lesson.Body.Trailers) <= trailer.MaxEntries
	return lesson, isWellFormed && (lesson.StatesEntry() || lesson.Replaces())
}

// StatesEntry reports whether the lesson makes an entry, and does not only retire some.
func (l Lesson) StatesEntry() bool {
	return slices.ContainsFunc(l.Body.Trailers, trailer.Trailer.StatesEntry)
}

// Replaces reports whether the lesson retires other entries.
func (l Lesson) Replaces() bool {
	return slices.ContainsFunc(l.Body.Trailers, func(t trailer.Trailer) bool { return t.Kind == trailer.Replaces })
}

// Creation is the edit that writes the lesson's file.
func (l Lesson) Creation() files.Edit {
	return files.Edit{Path: l.File, After: l.Content, Create: true}
}

// Removal is the edit that deletes the lesson's file.
func (l Lesson) Removal() files.Edit {
	return files.Edit{Path: l.File, Before: l.Content, Delete: true}
}
