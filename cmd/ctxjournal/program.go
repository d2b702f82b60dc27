package main

import (
	"fmt"
	"os"
	"path/filepath"
)

// program is the absolute path to remember for this executable. Its name on PATH is
// preferred, since a package manager's symlink outlives the versioned file behind it.
func (a *app) program() (string, error) {
	own, err := os.Executable()
	if err != nil {
		return "", fmt.Errorf("finding this program's path: %w", err)
	}
	self, err := os.Stat(own)
	if err != nil {
		return "", fmt.Errorf("finding this program's path: %w", err)
	}
	for _, dir := range filepath.SplitList(a.getenv("PATH")) {
		candidate := filepath.Join(dir, filepath.Base(own))
		if info, err := os.Stat(candidate); err == nil && filepath.IsAbs(dir) && os.SameFile(info, self) {
			return candidate, nil
		}
	}
	return own, nil
}
