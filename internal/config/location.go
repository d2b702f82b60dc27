package config

import (
	"path"
	"strings"
)

// Location says where one memory's files are, and how large its page may grow.
type Location struct {
	Memory    string // the page that agents load
	Log       string // the record of events; "" for a page that is pruned on its own
	Decisions string // the folder of records; "" follows the repository

	MaxLines, MaxBytes int
}

// Archive is the file that takes pruned hand-written text. It lies beside the log or, where there is none, beside the page.
func (l Location) Archive() string {
	if l.Log == "" {
		return strings.TrimSuffix(l.Memory, path.Ext(l.Memory)) + "-archive.md"
	}
	return path.Join(path.Dir(l.Log), "archive.md")
}

// Has reports whether a file is the page, the log or the archive.
func (l Location) Has(file string) bool {
	return file == l.Memory || file == l.Log || file == l.Archive()
}
