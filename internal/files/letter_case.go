package files

import (
	"path"
	"slices"
	"strings"
)

// OtherCase returns the file that has an absent path's name in another letter case, or "".
func OtherCase(from Snapshot, name string) string {
	dir, base := path.Split(name)
	names, _ := from.List(path.Clean(dir))
	if other := OtherCaseAmong(names, base); other != "" {
		return dir + other
	}
	return ""
}

// OtherCaseAmong is OtherCase for the names in one folder.
func OtherCaseAmong(names []string, name string) string {
	if i := slices.IndexFunc(names, func(other string) bool { return strings.EqualFold(other, name) }); i >= 0 && !slices.Contains(names, name) {
		return names[i]
	}
	return ""
}
