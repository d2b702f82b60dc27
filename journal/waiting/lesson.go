// Package waiting reads and writes the lessons that `remember` has left for the journal's writer to take in.
// Each is a small file of its own, so that two agents or two branches never write the same one.
package waiting

import (
	"slices"
	"strings"
	"time"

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
	extension = ".txt" // not Markdown, which formatters and site builders would pick up
)

// Format writes the content of a lesson's file. Each path and each trailer's text is one line.
func Format(when time.Time, paths []string, trailers []trailer.Trailer) string {
	var content strings.Builder
	content.WriteString(dateKey + ": " + when.Format(time.RFC3339Nano) + "\n")
	for _, path := range paths {
		content.WriteString(pathKey + ": " + path + "\n")
	}
	content.WriteString("\n")
	for _, t := range trailers {
		content.WriteString(t.Kind.Key() + ": " + t.Text + "\n")
	}
	return content.String()
}

// Name is the name for a new file. It shows nothing of the text, which `forget` could not take out of git's history.
func Name(when time.Time, content string) string {
	const digits = 12
	return eventlog.Day(when) + "-" + eventlog.Digest(content, digits) + extension
}

// Parse reads a file. It is no lesson unless it has a date and states an entry.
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
	bodies, err := trailer.Parse(message, nil)
	if err != nil {
		return lesson, false
	}
	lesson.Body = bodies[len(bodies)-1]
	return lesson, !lesson.When.IsZero() && slices.ContainsFunc(lesson.Body.Trailers, trailer.Trailer.StatesEntry)
}

// Text is the words of the lesson's entry.
func (l Lesson) Text() string {
	return l.Body.Trailers[slices.IndexFunc(l.Body.Trailers, trailer.Trailer.StatesEntry)].Text
}

// Replaces reports whether the lesson retires other entries.
func (l Lesson) Replaces() bool {
	return slices.ContainsFunc(l.Body.Trailers, func(t trailer.Trailer) bool { return t.Kind == trailer.Replaces })
}

// Pinned is the lesson with its entry pinned for good, and so without a last day.
func (l Lesson) Pinned() Lesson {
	trailers := slices.DeleteFunc(slices.Clone(l.Body.Trailers), func(t trailer.Trailer) bool {
		isOwnText := t.Text == l.Text() && (t.Kind == trailer.Memory || t.Kind == trailer.Pinned)
		return isOwnText || t.Kind == trailer.Until
	})
	pinned, _ := Parse(l.File, Format(l.When, l.Paths, append([]trailer.Trailer{{Kind: trailer.Pinned, Text: l.Text()}}, trailers...)))
	return pinned
}

// Creation is the edit that writes the lesson's file.
func (l Lesson) Creation() files.Edit {
	return files.Edit{Path: l.File, After: l.Content, Create: true}
}

// Removal is the edit that deletes the lesson's file.
func (l Lesson) Removal() files.Edit {
	return files.Edit{Path: l.File, Before: l.Content, Delete: true}
}
