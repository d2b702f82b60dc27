package git

import "strings"

// Addition is a file for Stage.
type Addition struct {
	Path       string
	Executable bool    // even where the file system cannot tell
	Text       *string // for the index alone; nil to take what the work tree has
}

// Stage puts all of the files in the index, or none.
func (r *Repo) Stage(additions []Addition) error {
	args := []string{"update-index", "--add"}
	var scripts []string
	for _, file := range additions {
		switch {
		case file.Text != nil:
			entry, err := r.entryFor(file.Path, *file.Text)
			if err != nil {
				return err
			}
			args = append(args, "--cacheinfo", entry)
		case file.Executable:
			scripts = append(scripts, "./"+file.Path)
		default:
			args = append(args, "./"+file.Path)
		}
	}
	_, err := r.run(append(append(args, "--chmod=+x"), scripts...)...) // that option holds for the paths after it
	return err
}

// entryFor stores a new text for a tracked file, and returns its index entry as "MODE,ID,PATH".
func (r *Repo) entryFor(path, content string) (string, error) {
	staged, err := r.StagedFiles([]string{path})
	if err != nil {
		return "", err
	}
	c, err := r.conversionOf(path)
	if err != nil {
		return "", err
	}
	convert := "--path=" + path
	if c.encoding != "" { // the text is the stored form already
		convert = "--no-filters"
	}
	blob, err := r.feed(content, "hash-object", "-w", "--stdin", convert)
	return staged.entries[path].mode + "," + strings.TrimSpace(blob) + "," + path, err
}

// RefreshIndex has git look again at the files that were written, so that its plumbing finds them unchanged.
func (r *Repo) RefreshIndex() error {
	_, err := r.run("update-index", "-q", "--unmerged", "--ignore-submodules", "--refresh")
	return err
}
