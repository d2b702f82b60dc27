package recall

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
	"ctxjournal/journal"
	"ctxjournal/journal/eventlog"
)

// relevance is how closely an entry concerns a path.
type relevance int

const (
	unrelated  relevance = iota
	nearby               // its commit touched many files, in a folder that holds the path
	touched              // its commit touched the path
	namedShort           // its text has the file's name
	named                // its text has the whole path
)

// maxConfirmed bounds the commits whose diffs are read to confirm that they touched a path.
const maxConfirmed = 200

// about keeps the hits that concern any of the paths, under this or an earlier name; the closest come first.
func about(j *journal.Journal, hits []Hit, s Search) ([]Hit, error) {
	// Renames and the doubtful hits' commits each take a walk through history, so the two go side by side.
	certain, doubtful := s.concerning(hits, s.Paths)
	var commits map[*eventlog.Entry]*git.Commit
	var walk sync.WaitGroup
	walk.Go(func() { commits = CommitsOf(j, Entries(doubtful), 0) })
	names, err := withFormerNames(j, hits, s)
	walk.Wait()
	if err != nil {
		return nil, fmt.Errorf("looking for former names: %w", err)
	}
	if len(names) > len(s.Paths) {
		sought := map[*eventlog.Entry]bool{}
		for _, h := range doubtful {
			sought[h.Entry] = true
		}
		certain, doubtful = s.concerning(hits, names)
		maps.Copy(commits, CommitsOf(j, slices.DeleteFunc(Entries(doubtful), func(e *eventlog.Entry) bool { return sought[e] }), 0))
	}
	return append(certain, confirmed(j, doubtful, commits, names, 0)...), nil
}

// concerning returns the hits that the log shows to concern one of the names, and those that only their commits' diffs can tell.
func (s Search) concerning(hits []Hit, names []string) (certain, doubtful []Hit) {
	var found [named + 1][]Hit
	for _, h := range hits {
		closest := unrelated
		for _, name := range names {
			closest = max(closest, h.relevance(name))
		}
		if closest != unrelated {
			found[closest] = append(found[closest], h)
		}
	}
	certain = slices.Concat(found[named], found[namedShort], found[touched])
	if s.Limit > 0 && len(certain) > s.Limit && s.Words == "" { // none of the doubtful ones would be shown
		return certain, nil
	}
	return certain, found[nearby][:min(len(found[nearby]), maxConfirmed)]
}

func (h Hit) relevance(name string) relevance {
	base := path.Base(name)
	switch {
	case name == ".":
		return touched
	case !strings.Contains(h.body, base):
	case mentionsPath(h.body, name) && (strings.ContainsAny(name, "./") || name != strings.ToLower(name)), mentionsPath(h.body, name+"/"):
		return named
	case mentionsTail(h.body, name):
		return namedShort
	}
	if scope := h.Scope(); scope != "" && files.AtOrBelow(scope, name) { // it belongs to that package
		return touched
	}
	closest := unrelated
	for logged := range strings.SplitSeq(h.PathList, ", ") {
		if files.AtOrBelow(logged, name) {
			return touched
		}
		if strings.HasSuffix(logged, "/") && strings.HasPrefix(name, logged) {
			closest = nearby
		}
	}
	return closest
}

// mentionsTail reports whether text names a file by its last parts, as in `auth/token.go` or `token.go`.
func mentionsTail(body, name string) bool {
	for _, tail, more := strings.Cut(name, "/"); more; _, tail, more = strings.Cut(tail, "/") {
		if strings.ContainsAny(tail, "./") && mentionsPath(body, tail) {
			return true
		}
	}
	return false
}

// mentionsPath reports whether text has the path on its own, or as the start of one below it.
func mentionsPath(body, name string) bool {
	for from := 0; ; {
		at := strings.Index(body[from:], name)
		if at < 0 {
			return false
		}
		before, after := " "+strings.TrimRight(body[max(0, from+at-32):from+at], "./"), body[from+at+len(name):]
		from += at + len(name)
		goesOn := startsName(after) || startsName(strings.TrimPrefix(after, ".")) // as an extension does
		if !startsName(before[len(before)-1:]) && (!goesOn || strings.HasSuffix(name, "/")) {
			return true
		}
	}
}

// startsName reports whether a text starts with a character of a plain file name.
func startsName(s string) bool {
	const nameCharacters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-"
	return s != "" && strings.IndexByte(nameCharacters, s[0]) >= 0
}
