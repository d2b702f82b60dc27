package evidence

import (
	"path"
	"strings"

	"ctxjournal/internal/check/mention"
	"ctxjournal/internal/check/resolve"
	"ctxjournal/internal/check/snapshot"
	"ctxjournal/internal/pathhistory"
)

// proveGlob finds what emptied a glob: its folder went, or the last file that it matched.
func (h *History) proveGlob(r resolve.Route) (Verdict, bool) {
	if r.Exists() {
		return Verdict{}, false
	}
	now := r.Doc.Now
	for _, one := range r.Readings {
		dir, rest := mention.SplitGlob(one.Path)
		if dir == "." && r.Form != mention.AsScope {
			continue
		}
		removal, removed := h.lastMatch(now, dir, rest)
		if folder, gone := h.Removal(dir); gone && !now.Exists(dir) {
			removal, removed = folder, removed || rest == ""
		}
		if !removed || !h.WasWritten(r, removal.Step) {
			continue
		}
		v := h.verdictOn(one, removal)
		switch {
		case removal.Path != dir: // the folder is still there, so where one of its files went is a hint, not a new glob
			inner, _ := snapshot.Under(dir, removal.Path)
			home, kept := strings.CutSuffix(v.To, "/"+inner)
			v.Fate = pathhistory.Fate{Commit: v.Commit}
			if kept && now.Matches(path.Join(home, rest)) {
				v.Candidates = []string{path.Join(home, rest)}
			}
		case v.To != "" && now.Matches(path.Join(v.To, rest)):
			v.To = path.Join(v.To, rest)
		default:
			v.To, v.Last = "", ""
		}
		return v, true
	}
	return Verdict{}, false
}

// lastMatch returns the latest deletion of a file in a folder that the rest of a glob matched.
func (h *History) lastMatch(now *snapshot.Snapshot, dir, rest string) (pathhistory.Event, bool) {
	if !now.Exists(dir) && len(h.Events(dir)) == 0 {
		return pathhistory.Event{}, false
	}
	match := snapshot.Matcher(rest)
	return h.LastRemoval(func(e pathhistory.Event) bool {
		inner, inside := snapshot.Under(dir, e.Path)
		return inside && !e.IsFolder() && match(inner)
	})
}
