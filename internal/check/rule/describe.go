package rule

import (
	"strings"

	"ctxjournal/internal/check/evidence"
	"ctxjournal/internal/check/resolve"
	"ctxjournal/internal/git"
)

// describeFate is a route's name and what became of it.
func describeFate(r resolve.Route, v evidence.Verdict) string {
	var fate string
	switch {
	case v.To == v.Reading.Path:
		fate = "no longer leads to " + v.To + ": this file moved" + inCommit(v.Commit)
	case v.BecameFolder:
		fate = "became the folder " + v.To + "/" + inCommit(v.Commit)
	case v.To != "" && r.IsFolder():
		fate = "moved to " + v.To + "/" + inCommit(v.Commit)
	case v.To != "":
		fate = "moved to " + v.To + inCommit(v.Commit)
	case v.Merged:
		fate = "was merged into " + v.Candidates[0] + "/" + inCommit(v.Commit) + ", which holds other files too"
	case v.Untraced:
		fate = "is gone" + since(v.Commit) + "; this clone lacks the contents that would show where it went"
	case len(v.Candidates) > 0:
		fate = "was removed" + inCommit(v.Commit) + "; look in " + strings.Join(v.Candidates, ", ")
	case v.Last != "":
		fate = "moved" + inCommit(v.Commit) + ", and was deleted as " + v.Last + inCommit(v.LastCommit)
	case r.Pattern:
		fate = "matches no file" + since(v.Commit)
	default:
		fate = "was deleted" + inCommit(v.Commit)
	}
	return r.Target() + " " + fate
}

func inCommit(commit string) string {
	if commit == "" {
		return ""
	}
	return " in " + git.Short(commit)
}

func since(commit string) string {
	if commit == "" {
		return " since an uncommitted change"
	}
	return " since " + git.Short(commit)
}

func didYouMean(name string) string { return "; did you mean " + name + "?" }
