package git

import "strings"

// Standing is what the index makes of a path.
type Standing int

// The standings.
const (
	PathUntracked Standing = iota
	PathIgnored
	PathTracked
	PathUnmerged
)

// Standing says whether a path, which need not exist, is in the index or would be ignored.
func (r *Repo) Standing(path string) (Standing, error) {
	out, err := r.run("--literal-pathspecs", "ls-files", "-z", "--format=%(stage)", "--", path)
	switch {
	case err != nil:
		return PathUntracked, err
	case out == "0\x00":
		return PathTracked, nil
	case out != "":
		return PathUnmerged, nil
	}
	if _, err = r.run("check-ignore", "--no-index", "--quiet", "--", "./"+path); exited(err, 1) {
		return PathUntracked, nil
	}
	return PathIgnored, err
}

// AsCheckedOut returns a tracked file as a checkout from the index would write it, line ends and filters applied.
func (r *Repo) AsCheckedOut(path string) (string, error) {
	return r.run("cat-file", "--filters", ":0:"+path)
}

// StageWhole puts a file in the index as the work tree has it. With executable, it is so even where the file system cannot tell.
func (r *Repo) StageWhole(path string, executable bool) error {
	args := []string{"update-index", "--add"}
	if executable {
		args = append(args, "--chmod=+x")
	}
	_, err := r.run(append(args, "--", path)...)
	return err
}

// StageContent gives a tracked file new content in the index alone, as if the work tree held it.
func (r *Repo) StageContent(path, content string) error {
	mode, err := r.run("--literal-pathspecs", "ls-files", "--format=%(objectmode)", "--", path)
	if err != nil {
		return err
	}
	blob, err := r.feed(content, "hash-object", "-w", "--stdin", "--path", path)
	if err == nil {
		_, err = r.run("update-index", "--cacheinfo", strings.TrimSpace(mode), strings.TrimSpace(blob), path)
	}
	return err
}
