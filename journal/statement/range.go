package statement

import (
	"errors"
	"fmt"
	"io/fs"

	"ctxjournal/internal/config"
	"ctxjournal/internal/dates"
	"ctxjournal/internal/git"
	"ctxjournal/internal/text"
)

// Range says which commits to read. The zero value is from adoption onward.
type Range struct {
	All   bool
	Since string // a revision, which is left out, or a date
}

// Selection is a range as arguments for git.Repo.Log. Read wants the result in git.ParentsLast order.
type Selection struct {
	Args []string // nil when there is nothing to read
	// Cut is true when a shallow clone may hide some of the range.
	Cut bool
}

// Select resolves a range that ends at tip. Adoption is the first-parent commit that added the
// log; the edge of a shallow clone, where every file looks added, is not one.
func Select(repo *git.Repo, loc config.Location, tip string, r Range) (Selection, error) {
	if _, err := repo.Commit(tip); errors.Is(err, fs.ErrNotExist) {
		return Selection{}, nil
	} else if err != nil {
		return Selection{}, err
	}
	bound, err := lowerBound(repo, loc, tip, r)
	if errors.Is(err, errNotAdopted) {
		return Selection{}, nil
	} else if err != nil {
		return Selection{}, err
	}
	selection := Selection{Args: append([]string{tip}, append(bound, "--")...)}
	if repo.Shallow {
		selection.Cut, err = repo.ReachesShallowEdge(selection.Args...)
	}
	return selection, err
}

var errNotAdopted = errors.New("no commit has the log yet")

func lowerBound(repo *git.Repo, loc config.Location, tip string, r Range) ([]string, error) {
	switch {
	case r.All:
		return nil, nil
	case r.Since != "":
		return since(repo, r.Since)
	}
	if _, err := repo.Object(tip + ":" + loc.Log); errors.Is(err, fs.ErrNotExist) {
		return nil, errNotAdopted
	}
	adoption, err := repo.AddedBy(tip, loc.Log)
	if err != nil || len(adoption.Parents) == 0 {
		return nil, err
	}
	return []string{"^" + adoption.Parents[0]}, nil
}

func since(repo *git.Repo, value string) ([]string, error) {
	commit, err := repo.Commit(value)
	if err == nil {
		return []string{"^" + commit.ID}, nil
	}
	if !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	if day, found := dates.Only(value); found {
		return []string{"--since-as-filter=" + day + " 00:00:00"}, nil
	}
	if relativeDate().MatchString(value) {
		return []string{"--since-as-filter=" + value}, nil
	}
	return nil, fmt.Errorf("--since %q is neither a commit nor a clear date; write it as 2026-04-22 or \"3 months ago\"", value)
}

// relativeDate is what may be left to git, which would read any other text as "now".
var relativeDate = text.Pattern(`(?i)^(yesterday|last[ .](week|month|year)|\d+[ .](second|minute|hour|day|week|month|year)s?([ .]ago)?|\d{4}-\d\d-\d\d[T ]\d\d:\d\d.*)$`)
