package git

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"ctxjournal/internal/cache"
	"ctxjournal/internal/files"
)

// conversion is how a file's form in the repository differs from the one on disk, line ends aside.
type conversion struct {
	filter   string // such as "lfs" or "git-crypt": the text is on disk, and the repository has another form
	encoding string // of the file on disk: the repository has the text, in UTF-8
	diff     string // the diff attribute, as check-attr gives it
}

// conversions is what a Repo has learned of how git converts files.
type conversions struct {
	hints         func() cloneHints
	attributes    *cache.Cache[string, string] // the text of the work tree's attributes files
	mayBeFiltered *cache.Cache[string, bool]
	byPath        *cache.Cache[string, conversion]
	cleaned       *cache.Cache[fileVersion, string] // the commit and the index must agree, and a filter that encrypts may never repeat itself
}

func newConversions(r *Repo) conversions {
	const entries = 4096
	return conversions{
		hints:         sync.OnceValue(r.readHints),
		attributes:    cache.OfCount[string, string](entries),
		mayBeFiltered: cache.OfCount[string, bool](entries),
		byPath:        cache.OfCount[string, conversion](entries),
		cleaned:       cache.OfCount[fileVersion, string](entries),
	}
}

// fileVersion is a path and one text of it.
type fileVersion struct{ path, content string }

// mayHaveAttribute is false only if git would find none of these words among a path's attributes.
func (r *Repo) mayHaveAttribute(name string, words ...string) bool {
	return mayAssign(r.conversions.hints().attributes+attributesAbove(name, r.checkedOutAttributes), name, words...)
}

// mayBeFiltered is false only if git would find no filter among a path's attributes. It is asked for each version of a file.
func (r *Repo) mayBeFiltered(name string) bool {
	may, _ := r.conversions.mayBeFiltered.Load(name, func() (bool, error) { return r.mayHaveAttribute(name, "filter="), nil })
	return may
}

// checkedOutAttributes reads one of the work tree's attributes files, which a sparse checkout may have left in HEAD.
func (r *Repo) checkedOutAttributes(file string) string {
	content, _ := r.conversions.attributes.Load(file, func() (string, error) {
		content, err := files.Tree(r.Root).Read(file)
		if !errors.Is(err, fs.ErrNotExist) {
			return content, nil // git too passes over one that it cannot read
		}
		if _, absent := os.Stat(filepath.Join(r.GitDir, "info", "sparse-checkout")); absent == nil {
			content = r.At("HEAD").attributes(file)
		}
		return content, nil
	})
	return content
}

// attributes reads one of a commit's attributes files. One that cannot be read may say anything.
func (s *Snapshot) attributes(file string) string {
	id, err := s.BlobID(file)
	content := ""
	if id != "" {
		content, err = s.repo.fileContent(file, id, files.MaxSize)
	}
	if err != nil {
		return "* filter=unknown"
	}
	return content
}

// conversionOf says how git now converts a path.
func (r *Repo) conversionOf(name string) (conversion, error) {
	return r.conversions.byPath.Load(name, func() (conversion, error) {
		if !r.mayHaveAttribute(name, "filter=", "working-tree-encoding=") {
			return conversion{}, nil
		}
		values, err := r.attributeValues(name, "filter", "working-tree-encoding", "diff")
		if err != nil {
			return conversion{}, err
		}
		if filter := named(values[0]); filter != "" {
			return conversion{filter: filter, diff: values[2]}, nil
		}
		return conversion{encoding: named(values[1])}, nil
	})
}

// IsFiltered reports whether git stores a path through a filter, so that its stored lines are not its text.
func (r *Repo) IsFiltered(name string) (bool, error) {
	c, err := r.conversionOf(name)
	return c.filter != "", err
}

// named returns an attribute's value, or "" if it has none.
func named(value string) string {
	if value == "set" || value == "unset" || value == "unspecified" {
		return ""
	}
	return value
}

// Attribute returns the value of one attribute for a path, or "set", "unset" or "unspecified".
func (r *Repo) Attribute(name, path string) (string, error) {
	values, err := r.attributeValues(path, name)
	if err != nil {
		return "", err
	}
	return values[0], nil
}

func (r *Repo) attributeValues(path string, names ...string) ([]string, error) {
	// In cone mode git would pass over the attributes files of the folders that a sparse checkout leaves out.
	command := []string{"-c", "core.sparseCheckoutCone=false", "-c", "index.sparse=false", "check-attr", "-z"}
	out, err := r.run(slices.Concat(command, names, []string{"--", path})...)
	if err != nil {
		return nil, err
	}
	fields := records(out) // the path, the name and the value of each
	if len(fields) != 3*len(names) {
		return nil, fmt.Errorf("git check-attr gave an unexpected answer: %q", out)
	}
	values := make([]string, len(names))
	for i := range values {
		values[i] = fields[3*i+2]
	}
	return values, nil
}
