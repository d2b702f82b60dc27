package git

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
)

// origin is the remote that a CI job's checkout came from.
const origin = "origin"

// ErrRejected means that the remote answered a push, and turned it down.
var ErrRejected = errors.New("the push was rejected")

var errDownload = errors.New("content could not be downloaded")

// runOnline is run for a command that may download the content that it needs.
func (r *Repo) runOnline(args ...string) (string, error) {
	cmd := r.command(args...)
	cmd.Env = append(slices.Clip(cmd.Env), "GIT_NO_LAZY_FETCH=0")
	out, err := output(cmd)
	var failure *Error
	if errors.As(err, &failure) && failure.lacksObject() { // its own message would blame the clone, and leave out git's reason
		return out, fmt.Errorf("%w for git %s: %s", errDownload, failure.Command, failure.Stderr)
	}
	return out, err
}

// download gets an object from the remote. It takes no commit, which would bring all its history along.
// A name that stands for nothing is no failure: reading it says so.
func (r *Repo) download(name string) error {
	if strings.HasSuffix(name, "^{commit}") || strings.Trim(name, "0") == "" {
		return nil
	}
	_, err := r.runOnline("cat-file", "-s", name)
	if errors.Is(err, errDownload) {
		return err
	}
	return nil
}

// FetchRenamed downloads, at one go, the files that may have been renamed and edited between two commits.
func (r *Repo) FetchRenamed(from, to string) error {
	_, err := r.runOnline("diff-tree", "-r", "-M", "--name-status", from, to, "--")
	return err
}

// FetchChanged downloads, at one go, both sides of some changes between two commits, where content is downloaded when it is read.
func (r *Repo) FetchChanged(from, to string, changes []Change) error {
	if !r.onDemand || len(changes) == 0 {
		return nil
	}
	args := []string{"diff-tree", "-r", "--shortstat", from, to, "--"}
	for _, change := range changes {
		args = append(args, ":(literal)"+change.Path)
	}
	_, err := r.runOnline(args...)
	return err
}

// FetchFiles downloads, at one go, those of some files of a commit that are not here yet, where content is downloaded when it is read.
func (r *Repo) FetchFiles(commit string, paths []string) error {
	if !r.onDemand {
		return nil
	}
	nothing, err := r.EmptyTree()
	if err != nil {
		return err
	}
	changes := make([]Change, len(paths))
	for i, name := range paths {
		changes[i].Path = name
	}
	return r.FetchChanged(nothing, commit, changes)
}

// Fetch updates the refs that the refspecs name, and drops those that are gone. In a shallow clone
// it brings depth commits of each, without their files' content.
func (r *Repo) Fetch(depth int, refspecs ...string) error {
	args := []string{"fetch", "--quiet", "--prune", "--no-tags", "--no-recurse-submodules", "--no-write-fetch-head", "--refmap="}
	if r.Shallow {
		args = append(args, "--filter=blob:none", "--depth="+strconv.Itoa(depth))
	}
	if _, err := r.runOnline(append(append(args, origin), refspecs...)...); err != nil || !r.Shallow {
		return err
	}
	r.Close() // those processes have read where history used to end
	out, err := r.run("rev-parse", "--is-shallow-repository")
	r.Shallow = strings.TrimSpace(out) == "true"
	return err
}

// Push moves a remote ref forward to a commit.
func (r *Repo) Push(commit, ref string) error { return r.push(origin, commit+":"+ref) }

// Swap sets a remote ref to a commit if it still is at old. For either, "" stands for no ref.
func (r *Repo) Swap(commit, ref, old string) error {
	return r.push("--force-with-lease="+ref+":"+old, origin, commit+":"+ref)
}

func (r *Repo) push(args ...string) error {
	out, err := r.runOnline(append([]string{"push", "--porcelain", "--no-verify", "--no-follow-tags", "--no-signed", "--recurse-submodules=no"}, args...)...)
	for _, line := range lines(out) {
		if strings.HasPrefix(line, "!\t") {
			return errors.Join(ErrRejected, errors.New(line[strings.LastIndexByte(line, '\t')+1:]), err)
		}
	}
	return err
}

// CommitTime is when a commit was made, which a rebase sets later than its author time.
func (r *Repo) CommitTime(commit string) (time.Time, error) {
	out, err := r.run("rev-list", "-n1", "--no-commit-header", "--date=raw", "--format=%cd", commit, "--")
	return parseTime(strings.TrimSpace(out)), err
}

// NewCommit stores an unsigned commit, by the author that the environment names. No ref moves.
func (r *Repo) NewCommit(tree, message string, parents ...string) (string, error) {
	args := []string{"-c", "i18n.commitEncoding=UTF-8", "commit-tree", "--no-gpg-sign", tree}
	for _, parent := range parents {
		args = append(args, "-p", parent)
	}
	out, err := r.feed(message, args...)
	return strings.TrimSpace(out), err
}

// EmptyTree stores a tree with no files, and returns its id.
func (r *Repo) EmptyTree() (string, error) {
	out, err := r.feed("", "mktree")
	return strings.TrimSpace(out), err
}

// MergeTree merges two commits without an index or a work tree, and names the files that conflict.
// In a scratch repository there is no .gitattributes that could name a merge driver.
func (r *Repo) MergeTree(ours, theirs string) (tree string, conflicts []string, err error) {
	out, err := r.runOnline("merge-tree", "--write-tree", "--name-only", "--no-messages", "-z", ours, theirs)
	if err != nil && (!exited(err, 1) || out == "") {
		return "", nil, err
	}
	fields := records(out)
	return fields[0], fields[1:], nil
}

// CommonAncestor returns the best one, or "" when the clone shows none.
func (r *Repo) CommonAncestor(a, b string) (string, error) {
	out, err := r.run("merge-base", a, b)
	if exited(err, 1) {
		return "", nil
	}
	return strings.TrimSpace(out), err
}

// DefaultBranch is the name of the remote's default branch, or "" when this clone has no record of it.
func (r *Repo) DefaultBranch() string {
	const prefix = "refs/remotes/" + origin + "/"
	out, _ := r.run("symbolic-ref", "-q", prefix+"HEAD") // a failure prints nothing
	return strings.TrimPrefix(strings.TrimSpace(out), prefix)
}

// RemoteBranches asks the remote for the names of its branches.
func (r *Repo) RemoteBranches() ([]string, error) {
	out, err := r.runOnline("ls-remote", "--heads", origin)
	var names []string
	for _, line := range lines(out) {
		_, name, _ := strings.Cut(line, "\trefs/heads/")
		names = append(names, name)
	}
	return names, err
}

// IsSigned reports whether a commit carries a signature, valid or not.
func (r *Repo) IsSigned(commit string) (bool, error) {
	object, err := r.Object(commit)
	return err == nil && parseRawCommit(object.Data).signed, err
}
