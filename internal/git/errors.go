package git

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"ctxjournal/internal/text"
)

// Error is a git command that failed.
type Error struct {
	Command string
	Status  int
	Stderr  string
}

func (e *Error) Error() string {
	if e.lacksObject() {
		return fmt.Sprintf("this partial clone lacks history that git %s needs; %s", e.Command, partialCloneRemedy)
	}
	if missing := unreadObject().FindString(e.Stderr); missing != "" { // newer versions of git do not say why
		return fmt.Sprintf("git %s: %s; if a partial clone lacks that object, %s", e.Command, missing, partialCloneRemedy)
	}
	if e.Stderr == "" {
		return fmt.Sprintf("git %s: exit status %d", e.Command, e.Status)
	}
	return fmt.Sprintf("git %s: %s", e.Command, e.Stderr)
}

// exited reports whether err is git ending with the given status.
func exited(err error, status int) bool {
	var failure *Error
	return errors.As(err, &failure) && failure.Status == status
}

// partialCloneRemedy ends an error about an object that a partial clone has not downloaded.
const partialCloneRemedy = "`git fetch --refetch --no-filter` brings it"

var unreadObject = text.Pattern(`(?i)(unable to|cannot) read (tree |blob )?\(?[0-9a-f]{40,}\)?|not a tree object`)

// lacksObject reports whether git stopped at an object that a partial clone has not downloaded.
func (e *Error) lacksObject() bool {
	return strings.Contains(e.Stderr, "from promisor remote") || strings.Contains(e.Stderr, "lazy fetching disabled")
}

// ErrMissingContent means that a file or folder exists, and that a partial clone lacks its object.
var ErrMissingContent = errors.New("its content is missing from this clone")

// missingContent is the error for a file or folder that exists, and whose object is absent. It must not pass for fs.ErrNotExist.
func missingContent(name string) error {
	return fmt.Errorf("%s: %w; %s", name, ErrMissingContent, partialCloneRemedy)
}

// LacksTrees reports whether this clone is without some folder listings of HEAD's history, as a treeless one is.
// It may read all of that history, so it is for explaining a failure.
func (r *Repo) LacksTrees() bool {
	if filters, _ := r.Settings("^" + regexp.QuoteMeta(filterKey) + "$"); slices.ContainsFunc(filters, omitsTrees) {
		return true
	}
	if _, err := output(r.offline("rev-list", "--quiet", "HEAD", "--")); err != nil { // a lost commit is damage, which newer versions of git list as missing too
		return false
	}
	missing, _ := output(r.offline("rev-list", "--objects", "--quiet", "--missing=print", "--filter=blob:none", "HEAD", "--")) // a second failure explains nothing
	return missing != ""
}
