package waiting

import (
	"errors"
	"io/fs"
	"path"
	"slices"

	"ctxjournal/internal/files"
	"ctxjournal/internal/trailer"
)

// Read lists the lessons in a folder, oldest first. It also names the files there that should be lessons and cannot be read as one.
// Nothing ever deletes those.
func Read(from files.Snapshot, folder string) (lessons []Lesson, unreadable []string) {
	names, err := from.List(folder)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, []string{folder}
	}
	for _, name := range names {
		if path.Ext(name) != extension {
			continue
		}
		file := path.Join(folder, name)
		content, err := files.Limited(from, trailer.MaxBytes).Read(file)
		if lesson, isLesson := Parse(file, content); isLesson {
			lessons = append(lessons, lesson)
		} else if !errors.Is(err, fs.ErrNotExist) { // else a commit has just taken it in
			unreadable = append(unreadable, file)
		}
	}
	sortByAge(lessons)
	return lessons, unreadable
}

func sortByAge(lessons []Lesson) {
	slices.SortStableFunc(lessons, func(a, b Lesson) int { return a.When.Compare(b.When) })
}

// Around splits lessons into those to take in before the commits that they arrive with, and those to take in afterwards.
// So a commit can replace a lesson, a lesson can replace a commit's entry, and the lessons keep their own order.
func Around(lessons []Lesson) (before, after []Lesson) {
	first := slices.IndexFunc(lessons, Lesson.Replaces)
	if first < 0 {
		return lessons, nil
	}
	return lessons[:first], lessons[first:]
}

// Unreadable tells a person about a file that Read could not read as a lesson.
func Unreadable(file string) string {
	return file + " cannot be read as a lesson, so it is not taken in; delete it, and use `ctxjournal remember`"
}
