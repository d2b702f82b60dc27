package install

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"ctxjournal/internal/files"
)

// A hook that cannot take a line of shell moves to a folder beside its own. There it keeps its
// name and its depth, and finds links to its old neighbours, so a script that looks at $0 still works.
const (
	displacedSuffix = ".before-ctxjournal"

	callDisplacedCode = `# The hook that was here is in the folder named below, among links to this folder's files.
hooks=$(CDPATH='' cd -- "${0%` + anySlash + `*}" && pwd -P)
kept=$hooks` + displacedSuffix + `
for file in "$hooks"/* "$hooks"/.[!.]*; do
	name=${file##*/}
	if [ -e "$kept/$name" ] || [ -L "$kept/$name" ]; then
		continue
	elif [ -L "$file" ]; then
		cp -P "$file" "$kept/"
	elif [ -e "$file" ]; then
		ln -s "../${hooks##*/}/$name" "$kept/"
	fi
done 2>/dev/null
name=${0##*` + anySlash + `}
name=${name%` + legacySuffix + `}
[ ! -x "$kept/$name" ] || "$kept/$name" "$@" || exit
`
)

func displacedPath(location string) string {
	name, _, _ := strings.Cut(filepath.Base(location), ".")
	return filepath.Join(filepath.Dir(location)+displacedSuffix, name)
}

// displace moves a hook aside, and puts a script that calls it in its place. It copies first, so that the hook runs at every moment.
// The new script has start as its first lines.
func displace(location, start string) error {
	if err := copyFile(location, displacedPath(location)); err != nil {
		return fmt.Errorf("cannot keep a copy of %s: %w", location, err)
	}
	if err := files.WriteFile(location, start+callDisplacedCode, 0o777); err != nil {
		return err
	}
	return makeExecutable(location)
}

func copyFile(from, to string) error {
	if err := os.Remove(to); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if target, err := os.Readlink(from); err == nil {
		return errors.Join(os.MkdirAll(filepath.Dir(to), 0o777), os.Symlink(target, to))
	}
	content, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	info, err := os.Stat(from)
	if err != nil {
		return err
	}
	return files.WriteFile(to, string(content), info.Mode().Perm())
}

// restore puts a displaced hook back, and clears its folder once only links are left there.
func restore(location string) error {
	kept := displacedPath(location)
	var err error
	if !files.OnDisk(kept) || isLinkToHooksFolder(kept) { // it was deleted
		err = os.Remove(location)
	} else {
		err = os.Rename(kept, location)
	}
	dir := filepath.Dir(kept)
	entries, unlisted := os.ReadDir(dir)
	if unlisted != nil { // it is gone, or may hold other hooks
		return err
	}
	for _, entry := range entries {
		if !isLinkToHooksFolder(filepath.Join(dir, entry.Name())) {
			return err
		}
	}
	return errors.Join(err, os.RemoveAll(dir))
}

// isLinkToHooksFolder reports whether a file among the displaced hooks is a link that the chain made.
func isLinkToHooksFolder(kept string) bool {
	hooks, name := strings.TrimSuffix(filepath.Dir(kept), displacedSuffix), filepath.Base(kept)
	target, err := os.Readlink(kept)
	original, _ := os.Readlink(filepath.Join(hooks, name))
	return err == nil && (target == original || target == "../"+filepath.Base(hooks)+"/"+name)
}
