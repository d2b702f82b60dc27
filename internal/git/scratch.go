package git

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Scratch makes a repository in the empty folder dir that has r's remote and no files. It can fetch, merge and push
// without changing r, and downloads a file's content when that is first read. The given settings overrule r's.
// The caller closes the result and removes dir.
func (r *Repo) Scratch(dir string, settings ...Setting) (*Repo, error) {
	format, err := r.run("rev-parse", "--show-object-format")
	if err != nil {
		return nil, err
	}
	inherited, err := r.remoteSettings()
	if err != nil {
		return nil, err
	}
	isTreeless := slices.ContainsFunc(inherited, omitsTrees)
	inherited = slices.DeleteFunc(inherited, omitsTrees)
	gitDir := filepath.Join(dir, ".git")
	scratch := newRepo(r.ctx, dir, append(WithSettings(r.env, append(inherited, settings...)...), "GIT_DIR="+gitDir, "GIT_WORK_TREE="+dir))
	scratch.GitDir, scratch.CommonDir, scratch.onDemand = gitDir, gitDir, true
	scratch.checkout = r
	if _, err := scratch.run("init", "--quiet", "--template=", "--object-format="+strings.TrimSpace(format)); err != nil {
		return nil, err
	}
	// Git never fetches the trees of commits that it has, so a clone without trees is of no use. With no history, it fetches as a shallow clone does.
	if isTreeless {
		scratch.Shallow = true
		return scratch, nil
	}
	return scratch, scratch.borrowObjects(r)
}

const filterKey = "remote." + origin + ".partialclonefilter"

func omitsTrees(s Setting) bool { return s.Key == filterKey && !strings.HasPrefix(s.Value, "blob:") }

// remoteSettings lists this clone's own settings that say where the remote is and how to reach it.
func (r *Repo) remoteSettings() ([]Setting, error) {
	const keys = `^(remote\.` + origin + `\.|http\.|url\.|credential\.|protocol\.|ssh\.|core\.(sshcommand|askpass|gitproxy)$)`
	out, err := r.run("config", "--local", "--includes", "-z", "--get-regexp", keys)
	if err != nil && !exited(err, 1) { // 1 means that there are none
		return nil, err
	}
	var settings []Setting
	for _, record := range records(out) {
		key, value, hasValue := strings.Cut(record, "\n")
		isAddress := key == "remote."+origin+".url" || key == "remote."+origin+".pushurl"
		switch {
		case !hasValue:
			value = "true"
		case isAddress && !strings.Contains(value, ":") && !filepath.IsAbs(value):
			value = filepath.Join(r.Root, value)
		}
		settings = append(settings, Setting{Key: key, Value: value})
	}
	return settings, nil
}

// borrowObjects lets a new repository read the objects of another, whose history it then shares up to the same edge.
func (r *Repo) borrowObjects(from *Repo) error {
	objects := filepath.ToSlash(filepath.Join(from.CommonDir, "objects"))
	if err := os.WriteFile(filepath.Join(r.GitDir, "objects", "info", "alternates"), []byte(objects+"\n"), 0o666); err != nil {
		return err
	}
	edge, err := os.ReadFile(filepath.Join(from.CommonDir, "shallow"))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	r.Shallow = true
	return os.WriteFile(filepath.Join(r.GitDir, "shallow"), edge, 0o666)
}
