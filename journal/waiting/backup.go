package waiting

import (
	"errors"
	"os"
	"path"
	"path/filepath"
	"strings"

	"ctxjournal/internal/files"
)

// Backup is the copies that a work tree's git directory keeps of the lessons that no commit has yet.
// They outlast `git clean` and `git reset --hard`, which an agent runs just when it has learnt that something fails.
// Where that directory is read-only there are none, so no failure to save one is reported.
type Backup struct{ gitDir files.Tree }

const (
	backupFolder = "ctxjournal-waiting"
	// restoredSuffix ends the name of a lesson that only the backup had. Under its old name, it would be in the way of `git stash pop`.
	restoredSuffix = "-restored" + extension
)

// BackupIn returns the backup in a git directory.
func BackupIn(gitDir string) Backup { return Backup{files.Tree(gitDir)} }

// Folder is where the copies are on disk.
func (b Backup) Folder() string { return filepath.Join(string(b.gitDir), backupFolder) }

func (b Backup) copyOf(l Lesson) string {
	return path.Join(backupFolder, strings.Replace(path.Base(l.File), restoredSuffix, extension, 1))
}

// Save copies a lesson.
func (b Backup) Save(l Lesson) {
	_ = files.WriteFile(filepath.Join(string(b.gitDir), b.copyOf(l)), l.Content, 0o666)
}

// Drop deletes the copies of lessons.
func (b Backup) Drop(lessons []Lesson) (err error) {
	for _, l := range lessons {
		if location := filepath.Join(string(b.gitDir), b.copyOf(l)); files.OnDisk(location) {
			err = errors.Join(err, os.Remove(location))
		}
	}
	return err
}

// Complete adds to the lessons of a folder those that only the backup still has.
func (b Backup) Complete(lessons []Lesson, folder string) []Lesson {
	copies, _ := Read(b.gitDir, backupFolder)
	present := map[string]bool{}
	for _, l := range lessons {
		present[b.copyOf(l)] = true
	}
	for _, l := range copies {
		if !present[l.File] {
			l.File = path.Join(folder, strings.TrimSuffix(path.Base(l.File), extension)+restoredSuffix)
			lessons = append(lessons, l)
		}
	}
	sortByAge(lessons)
	return lessons
}
