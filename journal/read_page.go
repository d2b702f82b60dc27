package journal

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"

	"ctxjournal/internal/config"
	"ctxjournal/internal/files"
	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/page"
)

// packagePage reads a package's page, wherever its folder is by now. One that cannot be read is empty, and has a problem.
func (j *Journal) packagePage(p *eventlog.Page) *pageFile {
	if f := j.packagePages[p.ID]; f != nil {
		return f
	}
	f := &pageFile{id: p.ID, location: j.location.In(p.Folder), page: page.Parse("")}
	j.packagePages[p.ID] = f
	content, err := page.ReadText(j.files, f.location.Memory)
	id := page.IDIn(content)
	isAnother := id != p.ID && j.log.Page(id) != nil // its folder has moved to where this one was
	if isAnother || files.IsAbsent(err) {
		content, err = j.searchPage(f)
	}
	if err == nil {
		err = j.parsePage(f, content)
	}
	f.problem = err
	return f
}

// searchPage looks for a page that is not where the log has it, sets its location, and returns its text.
func (j *Journal) searchPage(f *pageFile) (string, error) {
	if j.pagePaths == nil {
		found, err := files.Find(j.files, config.PackagePage)
		if err != nil {
			return "", err
		}
		j.pagePaths = append([]string{}, found...)
	}
	candidates := j.pagePaths
	if slices.Contains(candidates, f.location.Memory) {
		candidates = slices.Concat([]string{f.location.Memory}, candidates)
	}
	for _, file := range candidates {
		content, onlyInGit, err := j.readTracked(file)
		switch {
		case errors.Is(err, files.ErrNotFile):
		case err != nil && file == f.location.Memory:
			return "", err
		case onlyInGit && file == f.location.Memory, page.IDIn(content) == f.id && j.mayBePage(file):
			f.location, f.onlyInGit = j.location.In(path.Dir(file)), onlyInGit
			return content, nil
		}
	}
	return "", fmt.Errorf("%s: %w", f.location.Memory, fs.ErrNotExist)
}

// readTracked reads a file that git tracks, from the index if the work tree lacks it.
func (j *Journal) readTracked(file string) (content string, onlyInGit bool, err error) {
	content, err = page.ReadText(j.files, file)
	if !errors.Is(err, fs.ErrNotExist) || j.repo == nil {
		return content, false, err
	}
	blob, err := j.repo.ObjectUpTo(":0:"+file, page.MaxSize)
	if err != nil {
		return "", true, fmt.Errorf("%s is tracked, but is neither in the work tree nor in this clone", file)
	}
	content, err = j.repo.FileText(file, blob.ID, page.MaxSize)
	return content, true, err
}

// mayBePage is false for the top page, and for a file in a copy of another repository, which has a log of its own.
func (j *Journal) mayBePage(file string) bool {
	for dir := path.Dir(file); dir != "."; dir = path.Dir(dir) {
		if hasLog, _ := files.Exists(j.files, path.Join(dir, j.location.Log)); hasLog { // what cannot be read is no log
			return false
		}
	}
	return file != j.location.Memory && path.Dir(file) != "."
}

// parsePage takes the text of a page.
func (j *Journal) parsePage(f *pageFile, content string) error {
	parsed, err := page.ParseEditable(content)
	if err != nil {
		return fmt.Errorf("%s: %w", f.location.Memory, err)
	}
	parsed.FindMovedFolds(j.log.Entries)
	f.page, f.text, f.bullets = parsed, content, parsed.Keys()
	return nil
}
