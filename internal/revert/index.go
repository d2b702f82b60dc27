package revert

import (
	"strings"

	"ctxjournal/internal/commitgraph"
	"ctxjournal/internal/git"
	"ctxjournal/internal/trailer"
)

// commitIndex finds the commits of a graph by subject or by pull request. Its maps hold positions, and are built on first use.
type commitIndex struct {
	*commitgraph.Graph

	bySubject map[string][]int
	byPull    map[string][]int // under "#12" or "!12", and under "12"
}

// withSubject returns up to limit ancestors of the commit at from that have a subject, newest first.
func (x *commitIndex) withSubject(from int, subject string, limit int) []*git.Commit {
	x.build()
	return x.Ancestors(from, x.bySubject[subjectKey(subject)], limit)
}

// withPull returns the latest ancestor of the commit at from that came from a pull request, if there is one.
func (x *commitIndex) withPull(from int, number string) []*git.Commit {
	x.build()
	return x.Ancestors(from, x.byPull[number], 1)
}

// before returns the n nearest ancestors of the commit at from. Other branches' commits may stand between them.
func (x *commitIndex) before(from, n int) []*git.Commit {
	var candidates []int
	for i := from + 1; i < min(from+1+searchDepth, len(x.Commits)); i++ {
		candidates = append(candidates, i)
	}
	return x.Ancestors(from, candidates, n)
}

func (x *commitIndex) build() {
	if x.bySubject != nil {
		return
	}
	x.bySubject, x.byPull = make(map[string][]int, len(x.Commits)), map[string][]int{}
	for i, c := range x.Commits {
		subject, _, _ := strings.Cut(c.Message, "\n")
		subject = strings.TrimSpace(subject)
		pull := trailer.PullIn(c.Message)
		if pull.Number != "" {
			for _, key := range [...]string{pull.Number, pull.Number[1:]} {
				x.byPull[key] = append(x.byPull[key], i)
			}
		}
		key := subjectKey(subject)
		x.bySubject[key] = append(x.bySubject[key], i)
		if pull.Title == subject && !strings.Contains(subject, "  ") {
			continue
		}
		if byTitle := subjectKey(title(c)); byTitle != key {
			x.bySubject[byTitle] = append(x.bySubject[byTitle], i)
		}
	}
}
