//go:build !unix

package agenthook

import "io/fs"

// isPrivate is always true on Windows, where each user has a folder of their own for temporary files.
func isPrivate(fs.FileInfo) bool { return true }
