package journal

import (
	"strings"

	"ctxjournal/internal/adr"
	"ctxjournal/internal/cache"
	"ctxjournal/internal/text"
	"ctxjournal/journal/eventlog"
)

// Revisions says whether earlier commits had an entry, without parsing their journals.
type Revisions struct {
	journal *Journal
	texts   *cache.Cache[fileVersion, string]
}

type fileVersion struct{ revision, file string }

// revisionBytes bounds the memory that earlier versions take.
const revisionBytes = 32 << 20

// Revisions starts with nothing read.
func (j *Journal) Revisions() *Revisions {
	return &Revisions{j, cache.New[fileVersion](revisionBytes, func(content string) int { return len(content) })}
}

// Had reports whether a revision had an entry as it was last stated or written. What cannot be read had none.
func (r *Revisions) Had(revision string, e *eventlog.Entry) bool {
	location := r.journal.location
	if stated := e.LastStatement(); stated != nil {
		return strings.Contains(r.read(revision, location.Log), stated.Source)
	}
	if e.Record != "" {
		now, err := r.journal.DecisionOf(e)
		then := r.read(revision, e.Record)
		return err == nil && then != "" && text.Clean(adr.Decision(e.Record, then)) == text.Clean(now)
	}
	for _, file := range []string{r.journal.PageOf(e).Memory, location.Archive()} {
		if strings.Contains(r.read(revision, file), e.Text) {
			return true
		}
	}
	return false
}

// read returns a file, and the page or the archive as one line, so that wrapping and line ends do not count.
func (r *Revisions) read(revision, file string) string {
	version := fileVersion{revision, file}
	if content, known := r.texts.Get(version); known {
		return content
	}
	content := ""
	if commit, err := r.journal.repo.Commit(revision); err == nil {
		content, _ = r.journal.repo.At(commit.ID).Read(file) // it may be absent
	}
	if _, isPage := r.journal.location.OfPage(file); isPage || file == r.journal.location.Archive() {
		content = text.Clean(content)
	}
	return r.texts.Add(version, content)
}
