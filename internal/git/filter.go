package git

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"ctxjournal/internal/files"
)

// FileText reads the blob of a file that exists, through its smudge filter if it has one. It refuses one of over limit bytes.
func (r *Repo) FileText(name, id string, limit int64) (string, error) {
	stored, err := r.fileContent(name, id, limit)
	if err != nil {
		return "", err
	}
	content, err := r.Smudge(name, stored)
	if int64(len(content)) > limit {
		return "", files.TooLarge(name, limit)
	}
	return content, err
}

// Smudge turns a file's stored form into its text. They differ only under a filter.
func (r *Repo) Smudge(name, stored string) (string, error) {
	c, err := r.checkout.conversionOf(name)
	if err != nil || c.filter == "" || stored == "" {
		return stored, err
	}
	if r.isScratch() {
		return stored, c.checkOpened(name, stored)
	}
	content, err := r.toDisk(name, stored)
	if err != nil {
		return "", err
	}
	return content, c.checkOpened(name, content)
}

// Clean turns a file's text into its stored form.
func (r *Repo) Clean(name, content string) (string, error) {
	c, err := r.checkout.conversionOf(name)
	if err != nil || c.filter == "" {
		return content, err
	}
	if r.isScratch() {
		return content, c.checkOptional(name)
	}
	return r.conversions.cleaned.Load(fileVersion{name, content}, func() (string, error) { return r.fromDisk(name, content) })
}

// isScratch reports whether Scratch made the repository. Such a one runs no filter, which may be a script of the checkout.
func (r *Repo) isScratch() bool { return r.checkout != r }

// checkOptional refuses to store a text without a filter that is known to keep it out of the repository.
func (c conversion) checkOptional(name string) error {
	if c.filter == "lfs" || strings.Contains(c.filter, "crypt") {
		return fmt.Errorf("%s is stored through the %s filter, which only the hooks can run", name, c.filter)
	}
	return nil
}

// storedOpenings start the stored forms of Git LFS, git-crypt, transcrypt and age.
var storedOpenings = []string{"version https://git-lfs.github.com/spec/", "\x00GITCRYPT\x00", "U2FsdGVkX1", "age-encryption.org/", "-----BEGIN AGE "}

// checkOpened refuses content that is still in a filter's stored form. Git hands that over where the filter is not set up, or is locked.
func (c conversion) checkOpened(name, content string) error {
	isStored := strings.ContainsRune(content, 0) || slices.ContainsFunc(storedOpenings, func(opening string) bool { return strings.HasPrefix(content, opening) })
	if c.filter != "" && isStored {
		return fmt.Errorf("%s is stored through the %s filter, and can be read only in a clone where that is set up and unlocked", name, c.filter)
	}
	return nil
}

// toDisk has git convert a stored form as a checkout does.
func (r *Repo) toDisk(name, stored string) (string, error) {
	return r.convert(name, stored, []string{"--no-filters"}, []string{"--filters", "--path=" + name})
}

// fromDisk has git convert a file's bytes as `git add` does.
func (r *Repo) fromDisk(name, content string) (string, error) {
	return r.convert(name, content, []string{"--path=" + name}, []string{"blob"})
}

// convert writes content with hash-object and reads it back with cat-file, since git converts only what passes through
// an object. That object is kept out of the repository, which may be read-only, and must never hold a filter's plain text.
func (r *Repo) convert(name, content string, writeOptions, readOptions []string) (converted string, err error) {
	err = r.withFilterOf(name, func(filtering *Repo, scratch string) error {
		filtering.env = append(filtering.env, "GIT_OBJECT_DIRECTORY="+scratch)
		id, err := filtering.feed(content, append([]string{"hash-object", "-w", "--stdin"}, writeOptions...)...)
		if err == nil {
			converted, err = filtering.run(slices.Concat([]string{"cat-file"}, readOptions, []string{strings.TrimSpace(id)})...)
		}
		return err
	})
	return converted, err
}

// textDriver is the diff driver of a filtered file that has none of its own.
const textDriver = "ctxjournal-text"

// withFilterOf runs work with a temporary folder, and a Repo whose commands cannot miss a path's filter: some read no
// attributes from the index, where a sparse checkout leaves them. In that Repo, the file's textconv is its smudged text.
func (r *Repo) withFilterOf(name string, work func(filtering *Repo, scratch string) error) error {
	c, err := r.conversionOf(name)
	if err != nil {
		return err
	}
	scratch, err := os.MkdirTemp("", "ctxjournal-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	filtering := &Repo{Root: r.Root, ctx: r.ctx, env: slices.Clip(r.env)}
	if c.filter != "" {
		fallback := filepath.Join(scratch, "attributes")
		if err := os.WriteFile(fallback, []byte("* filter="+c.filter+" diff="+textDriver+"\n"), 0o600); err != nil {
			return err
		}
		driver := "diff." + cmp.Or(named(c.diff), textDriver)
		filtering.env = WithSettings(r.env, Setting{Key: "core.attributesFile", Value: fallback},
			Setting{Key: driver + ".textconv", Value: "cat"}, Setting{Key: driver + ".cachetextconv", Value: "false"})
	}
	return work(filtering, scratch)
}

// predatesFilter reports whether a commit is from before the project's attributes gave a path its filter.
func (s *Snapshot) predatesFilter(name string) bool {
	assigns := func(at *Snapshot) bool { return mayAssign(attributesAbove(name, at.attributes), name, "filter=") }
	checkout := s.repo.checkout
	return checkout.mayBeFiltered(name) && !assigns(s) && assigns(checkout.At("HEAD"))
}

// Smudge turns what this commit stores for a file into its text. With no commit, today's attributes apply.
func (s *Snapshot) Smudge(name, stored string) (string, error) {
	if s.commit != "" && s.predatesFilter(name) {
		return stored, nil
	}
	return s.repo.Smudge(name, stored)
}

// storedForm is what this commit would hold for a file's text.
func (s *Snapshot) storedForm(name, content string) (string, error) {
	if s.predatesFilter(name) {
		return content, nil
	}
	return s.repo.Clean(name, content)
}
