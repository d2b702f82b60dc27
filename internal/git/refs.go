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
