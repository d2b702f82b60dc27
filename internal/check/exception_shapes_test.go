package check

import (
	"slices"
	"testing"

	"ctxjournal/internal/config"
	"ctxjournal/internal/gittest"
)

// TestOtherShapesOfExceptions tries the ways to say a thing that an exception's own pair of examples leaves out.
func TestOtherShapesOfExceptions(t *testing.T) {
	for name, c := range map[string]struct {
		note      note
		exception string
	}{
		"a redirection":          {skilled(readDeleted + "\n\n" + fenced("sh", "git show kit:a.ts > src/cart.ts")), "skill-installs"},
		"a test for the file":    {skilled("Check if `src/user.ts` exists."), "skill-installs"},
		"a list of conditions":   {skilled("Stop if all of these hold:\n\n- `src/cart.ts` exists"), "skill-installs"},
		"a glob of a top folder": {skilled("Read `mail/*`."), "skill-top-name"},
		"a folder as subject":    {top("The `plans/` folder is for scratch work."), "temporary-folder"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			result := checkNote(t, c.note)
			if len(result.Findings) > 0 || len(result.Silenced) != 1 || result.Silenced[0].Exception != c.exception {
				t.Errorf("got %+v, and silenced %+v", result.Findings, result.Silenced)
			}
		})
	}
}

func TestBareNameOfPageWithOneSlip(t *testing.T) {
	s := shop{gittest.New(t), t}
	s.Write("ARCHITECTURE.md", "# Layers\n")
	s.Write("PLANS.md", "# Plans\n")
	s.Write("release-notes/SKILL.md", "# Notes\n")
	s.Write("AGENTS.md", "- Read ARCHITECTUR.md first\n- `release-notes.md`\n- `PLAN.md`\n- `DEVELOPMENT.md`\n")
	s.Commit("Start")
	result, err := Run(s.Open(), Options{Config: config.Default()})
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, f := range result.Findings {
		got = append(got, f.Message)
	}
	want := []string{
		"ARCHITECTUR.md does not exist; did you mean ARCHITECTURE.md?",
		"release-notes.md does not exist; did you mean release-notes/SKILL.md?",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
