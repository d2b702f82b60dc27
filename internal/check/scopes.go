package check

import (
	"path"
	"slices"
	"strings"

	"ctxjournal/internal/agents"
	"ctxjournal/internal/check/mention"
	"ctxjournal/internal/report"
)

// judgeScopes checks the globs that say when a rule applies. A rule often lists more kinds of file than
// a repository has, so an empty glob counts only if it names a place, or if the rule can never apply.
func (c *checker) judgeScopes(d *document) {
	if d.template != "" {
		return
	}
	var empty []route
	for _, m := range d.Globs {
		if r := scopeRoute(d, m); !c.isLive(r) {
			empty = append(empty, r)
		}
	}
	dead := len(empty) == len(d.Globs)
	for i, r := range empty {
		dir, _ := mention.SplitGlob(r.name)
		if !dead && dir == "." || !c.isNews(r, r.readings) {
			continue
		}
		f := report.Finding{Rule: report.ScopeEmpty, Severity: report.Warning, Target: r.Path, Message: r.Path + " matches no file"}
		var fixes []splice
		switch v, proven := c.judgeGlob(r); {
		case proven:
			f.Severity, f.Commit, f.Candidates = report.Error, v.Commit, v.Candidates
			f.Message += " since " + describeChange(v.Commit)
			if v.To != "" {
				f.Replacement, fixes = c.rewrite(r, v)
				f.Message += "; its files moved to " + v.To + byHand(fixes)
			}
		case d.copied:
			continue
		case dead && i == 0:
			f.Message += ", so this rule never applies"
		default:
			meant := path.Join(r.readings[0].base, dir)
			if !r.isDeep() || c.now.exists(meant) || c.misspelled(meant) == "" {
				continue
			}
			f.Message += "; did you mean " + c.misspelled(meant) + "?"
		}
		c.add(d, r.Span, f, fixes)
	}
}

// scopeRoute reads a glob from the folder that holds the agent's own, and from the top.
func scopeRoute(d *document, m *mention.Mention) route {
	r := route{Mention: m, doc: d, name: path.Clean(strings.TrimLeft(m.Path, "/")), found: -1}
	home := agents.Home(d.name)
	if d.Kind == agents.Skill {
		home = d.reach()
	}
	for _, base := range slices.Compact([]string{home, "."}) {
		r.readings = append(r.readings, reading{base: base, path: path.Join(base, r.name), loose: true})
	}
	return r
}

// isLive reports whether a glob matches a file, or is about ones that git does not hold.
func (c *checker) isLive(r route) bool {
	anyDepth := !r.isDeep() && c.now.matches("**/"+r.name) // as Cursor and .gitignore read "*.ts"
	return anyDepth || strings.Contains(r.name, "!") || c.isExcused(r) || slices.ContainsFunc(r.readings, func(one reading) bool {
		return c.now.matches(one.path) || c.rules.ignored(strings.ReplaceAll(one.path, "*", "x"))
	})
}
