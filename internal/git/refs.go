package git

import (
	"strings"
)

// Ref is a name and the object that it leads to, through any tag.
type Ref struct{ Name, ID string }

// Refs lists every ref.
func (r *Repo) Refs() ([]Ref, error) {
	out, err := r.run("show-ref", "--dereference")
	if exited(err, 1) { // there are none
		return nil, nil
	}
	var refs []Ref
	for _, line := range lines(out) {
		id, name, _ := strings.Cut(line, " ")
		refs = append(refs, Ref{Name: strings.TrimSuffix(name, "^{}"), ID: id})
	}
	return refs, err
}

// HeadRef is the full name of the branch that is checked out, or "" when HEAD is detached.
func (r *Repo) HeadRef() (string, error) {
	out, err := r.run("symbolic-ref", "-q", "HEAD")
	if exited(err, 1) {
		return "", nil
	}
	return strings.TrimSpace(out), err
}

// Rewritten is a commit and the one that took its place.
type Rewritten struct{ Old, New string }

// CopyNotes gives each new commit the notes of its old one, under every notes ref.
func (r *Repo) CopyNotes(refs []Ref, pairs []Rewritten) error {
	var input strings.Builder
	for _, pair := range pairs {
		input.WriteString(pair.Old + " " + pair.New + "\n")
	}
	for _, ref := range refs {
		if strings.HasPrefix(ref.Name, "refs/notes/") {
			if _, err := r.feed(input.String(), "notes", "--ref", ref.Name, "copy", "--stdin"); err != nil {
				return err
			}
		}
	}
	return nil
}

// Ancestors returns those of the commits that tip contains, in their given order. It skips any that no longer exist.
func (r *Repo) Ancestors(tip string, commits []string) ([]*Commit, error) {
	outside, err := r.feed(strings.Join(commits, "\n")+"\n^"+tip+"\n", "rev-list", "--ignore-missing", "--stdin")
	if err != nil {
		return nil, err
	}
	var found []*Commit
	for _, id := range commits {
		if c, err := r.Commit(id); err == nil && !strings.Contains(outside, id) {
			found = append(found, c)
		}
	}
	return found, nil
}

// FirstIgnored returns the first of these paths that an ignore rule covers, or "".
func (r *Repo) FirstIgnored(paths []string) (string, error) {
	out, err := r.feed(strings.Join(paths, "\x00"), "check-ignore", "-z", "--stdin")
	if exited(err, 1) {
		return "", nil
	}
	first, _, _ := strings.Cut(out, "\x00")
	return first, err
}
