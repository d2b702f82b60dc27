package evidence

import (
	"slices"

	"ctxjournal/internal/check/resolve"
	"ctxjournal/internal/check/snapshot"
	"ctxjournal/internal/git"
)

// Base is the commit whose faults are left out of a check. A nil Base leaves nothing out.
type Base struct {
	Repo   *git.Repo
	Commit string

	files *snapshot.Snapshot
	err   error
}

// Files lists the commit's files on the first call. A check that finds nothing never needs them.
func (b *Base) Files() *snapshot.Snapshot {
	if b.files == nil {
		b.files, b.err = snapshot.OfCommit(b.Repo, b.Commit)
	}
	return b.files
}

// Err is why Files is not whole.
func (b *Base) Err() error {
	if b == nil {
		return nil
	}
	return b.err
}

// BrokeSince reports whether a broken route was not yet written at the base, or still worked there by one of some readings.
func (h *History) BrokeSince(base *Base, r resolve.Route, readings ...resolve.Reading) bool {
	return !h.wasWrittenAt(base, r) || slices.ContainsFunc(readings, func(one resolve.Reading) bool { return r.IsIn(base.Files(), one.Path) })
}

// LostSince is BrokeSince for something that one of several files should hold.
func (h *History) LostSince(base *Base, r resolve.Route, holds func(content string) bool, files ...string) bool {
	return !h.wasWrittenAt(base, r) || slices.ContainsFunc(files, func(name string) bool {
		if !base.Files().IsFile(name) {
			return false
		}
		return holds(h.TextAt(base.Commit, name, base.Files().File(name).ID))
	})
}

// wasWrittenAt reports whether a route's text was in its document at the base. If the clone lacks that version, it may have been.
func (h *History) wasWrittenAt(base *Base, r resolve.Route) bool {
	if base == nil {
		return false
	}
	entry := base.Files().File(r.Doc.Name)
	if edits := h.FileHistory(r.Doc).Edits; !git.IsRegular(entry.Mode) && len(edits) > 0 {
		entry = base.Files().File(edits[len(edits)-1].Path)
	}
	if entry.ID == "" {
		return false
	}
	content := h.TextAt(base.Commit, entry.Path, entry.ID)
	return content == "" && h.Incomplete() || ContainsPath(content, r.Written())
}
