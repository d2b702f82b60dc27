package app

import (
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"ctxjournal/internal/dates"
	"ctxjournal/internal/files"
	"ctxjournal/internal/secret"
	"ctxjournal/internal/text"
	"ctxjournal/journal/page"
)

// The most that one lesson may hold. They keep its file well within what is read of a commit message.
const (
	MaxLessonBytes = 64 << 10 // of text
	maxLessonItems = 100      // paths, and entries that it replaces
)

// checkLesson refuses what cannot be remembered, and returns the rest in the form that is stored. It adds its warnings to result.
func (w *Workspace) checkLesson(o RememberOptions, result *RememberResult) (_ RememberOptions, err error) {
	if len(o.Text) > MaxLessonBytes {
		return o, errors.New("the text is over the limit of 64 KiB, so nothing is remembered; put the detail in a document, and name that in the lesson")
	}
	if len(o.Paths) > maxLessonItems || len(o.Replaces) > maxLessonItems {
		return o, fmt.Errorf("a lesson takes at most %d paths, and replaces at most %[1]d entries; name a folder, or split it", maxLessonItems)
	}
	o.Text = text.Clean(o.Text)
	if o.Text == "" {
		return o, errors.New("give the lesson's text, as one sentence that a later reader can act on")
	}
	if kinds := secret.Kinds(o.Text); len(kinds) > 0 {
		o.Text = secret.Redact(o.Text)
		result.Notes = append(result.Notes, "warning: the text holds "+text.List(kinds)+"; the lesson has "+secret.Mark+" in a credential's place")
	}
	if o.Until != "" {
		if o.Until, err = w.lastDay(o.Until); err != nil {
			return o, err
		}
	}
	typed := o.Paths
	o.Paths = nil
	for _, name := range typed {
		file, exists, err := w.lessonPath(name)
		if err != nil {
			return o, err
		}
		if !exists {
			result.Notes = append(result.Notes, "warning: there is no "+file+"; the lesson is filed under that path all the same")
		}
		if file != "./" && !slices.Contains(o.Paths, file) {
			o.Paths = append(o.Paths, file)
		}
	}
	return o, nil
}

func (w *Workspace) lastDay(typed string) (string, error) {
	day, err := dates.LastDay(typed)
	if err != nil {
		return "", fmt.Errorf("--until %q %w; write it as YYYY-MM-DD", text.Clip(typed, page.Excerpt), err)
	}
	if day < w.today() {
		return "", fmt.Errorf("--until %s is already past, so nothing is remembered", day)
	}
	return day, nil
}

// lessonPath turns a path that the user gave into one from the top of the work tree. A folder ends in "/".
func (w *Workspace) lessonPath(typed string) (file string, exists bool, err error) {
	file, inside := w.pathOf(typed)
	if !inside || typed == "" || !files.Inside(file) {
		return "", false, fmt.Errorf("--path %q is not in the work tree", typed)
	}
	if !files.OnDisk(w.env.absolute(typed)) && files.Inside(typed) && files.OnDisk(filepath.Join(w.Repo.Root, typed)) {
		file = path.Clean(filepath.ToSlash(typed)) // from the top, as `recall` reads it
	}
	if _, err := w.onDisk().List(file); err == nil || strings.HasSuffix(typed, "/") {
		file += "/"
	}
	return text.Clean(file), files.OnDisk(filepath.Join(w.Repo.Root, file)), nil
}
