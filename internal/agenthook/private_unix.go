//go:build unix

package agenthook

import (
	"io/fs"
	"os"
	"syscall"
)

// isPrivate reports whether a folder is this user's, and closed to all others.
func isPrivate(info fs.FileInfo) bool {
	stat, known := info.Sys().(*syscall.Stat_t)
	return known && int(stat.Uid) == os.Getuid() && info.Mode().Perm()&0o077 == 0
}
