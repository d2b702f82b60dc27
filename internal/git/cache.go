package git

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"ctxjournal/internal/cache"
	"ctxjournal/internal/files"
)

// cacheLimit is the most bytes that the cache holds. A run reads all of them.
const cacheLimit = 32 << 20

// CacheFile is where OpenCache keeps its answers. All work trees share it.
func (r *Repo) CacheFile() string { return filepath.Join(r.CommonDir, "ctxjournal-cache") }

// OpenCache reads what earlier runs learned about commits and blobs, which their ids identify. It starts empty once
// the caller's stamp changes, or anything that makes git read an id differently. It is nil if that cannot be told.
func (r *Repo) OpenCache(stamp string) *cache.File {
	overrides, err := r.objectOverrides()
	if err != nil {
		return nil
	}
	return cache.Open(r.CacheFile(), stamp+"\x00"+overrides, cacheLimit)
}

// objectOverrides describes all that overrules what objects say: the edge of a shallow clone, grafts and replace refs.
func (r *Repo) objectOverrides() (string, error) {
	grafts := cmp.Or(Variable(r.env, "GIT_GRAFT_FILE"), filepath.Join(r.CommonDir, "info", "grafts"))
	var all []string
	for _, location := range []string{filepath.Join(r.CommonDir, "shallow"), files.From(r.Root, grafts)} {
		content, _ := os.ReadFile(location) // git too passes over one that it cannot read
		all = append(all, string(content))
	}
	isTurnedOff := slices.ContainsFunc(r.env, func(pair string) bool { return strings.HasPrefix(pair, "GIT_NO_REPLACE_OBJECTS=") })
	if isTurnedOff {
		return strings.Join(all, "\x00"), nil
	}
	base := cmp.Or(Variable(r.env, "GIT_REPLACE_REF_BASE"), "refs/replace/")
	replaced, err := r.run("for-each-ref", "--format=%(refname) %(objectname)", base)
	if replaced != "" {
		isOn, _ := r.run("config", "core.useReplaceRefs") // it fails if there is no such setting
		all = append(all, replaced, isOn)
	}
	return strings.Join(all, "\x00"), err
}
