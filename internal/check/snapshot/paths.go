package snapshot

import "strings"

// Parent is path.Dir for a path that is already clean.
func Parent(name string) string {
	if slash := strings.LastIndexByte(name, '/'); slash > 0 {
		return name[:slash]
	}
	return "."
}

// Under returns a path relative to a folder, and whether the folder holds it.
func Under(dir, name string) (string, bool) {
	if dir == "." {
		return name, true
	}
	if len(name) > len(dir) && name[len(dir)] == '/' && name[:len(dir)] == dir {
		return name[len(dir)+1:], true
	}
	return name, false
}

// IsUnder reports whether a folder holds a path.
func IsUnder(dir, name string) bool {
	_, inside := Under(dir, name)
	return inside
}

// Escapes reports whether a clean path leaves the folder that it starts from.
func Escapes(name string) bool { return name == ".." || strings.HasPrefix(name, "../") }
