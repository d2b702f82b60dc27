package config

import "path"

// Location says where one memory's files are, and how large its page may grow.
type Location struct {
	Memory    string // the page that agents load
	Log       string // the record of events; "" for a page that is pruned on its own
	Decisions string // the folder of records; "" follows the repository

	MaxLines, MaxBytes int
}

// Archive is the file that takes pruned hand-written text.
func (l Location) Archive() string { return path.Join(path.Dir(l.Log), "archive.md") }
