package trailer

import "testing"

func TestToolLinesAreNoProse(t *testing.T) {
	const picked = "(cherry picked from commit 0123456789abcdef0123456789abcdef01234567)"
	for body, want := range map[string]string{
		"Why.\n\nDecision: d\n" + picked + "\n" + picked + "\nSigned-off-by: T":            "Why.",
		"Decision: d\n\nWhy.\n\n" + picked + "\n\n# Conflicts:\n#\ta.go":                   "Why.",
		"Merge in SHOP/api from a to main\n\nWhy.\n\nDecision: d\nRelated work items: #1":  "Why.",
		"Why.\n\nSee merge request shop/api!3\n\nMore.\n\nDecision: d":                     "Why.\n\nMore.",
		"Why.\n\nDecision: d\n\n* commit '0123456789abcdef':\n  First step\n  Second step": "Why.",
		"```\n" + picked + "\n```\n\nConflicts:\n  - with the cache\n\nDecision: d":        "```\n" + picked + "\n```\n\nConflicts:\n  - with the cache",
	} {
		bodies, err := Parse("Subject\n\n"+body, nil)
		if err != nil || bodies[0].Prose != want || bodies[0].Trailers[0].Text != "d" {
			t.Errorf("%q gives %+v, %v; want the prose %q", body, bodies, err, want)
		}
	}
}
