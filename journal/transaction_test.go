package journal

import (
	"slices"
	"strings"
	"testing"

	"ctxjournal/internal/config"
	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
	"ctxjournal/internal/gittest"
	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/prune"
)

// memory is a journal in a draft, beside a real repository that gives it commits.
type memory struct {
	t     *testing.T
	git   *gittest.Repo
	repo  *git.Repo
	files *files.Draft
	cfg   config.Config
}

func newMemory(t *testing.T) *memory {
	m := &memory{t: t, git: gittest.New(t), cfg: config.Default()}
	m.git.Commit("Start")
	m.repo = m.git.Open()
	m.files = files.NewDraft(m.repo.At(""))
	m.check(Create(m.files, m.cfg.Location))
	return m
}

func (m *memory) check(err error) {
	m.t.Helper()
	if err != nil {
		m.t.Fatal(err)
	}
}

// change runs one transaction, and returns how many files it edited.
func (m *memory) change(step func(*Transaction) error) int {
	m.t.Helper()
	tx, err := Begin(m.files, m.cfg, m.repo)
	m.check(err)
	m.check(step(tx))
	result, err := tx.Finish("2026-04-22", prune.Job.Dated)
	m.check(err)
	m.check(m.files.Apply(result.Edits))
	return len(result.Edits)
}

func (m *memory) apply(change CommitChange) {
	m.t.Helper()
	step := func(tx *Transaction) error { return tx.Apply(change) }
	if m.change(step); m.change(step) > 0 {
		m.t.Errorf("applying %+v again changed the journal", change)
	}
}

// do takes one step: "commit TRAILERS", "amend TRAILERS", "revert", or "pin", "forget" or "delete" and an entry's text.
func (m *memory) do(step string) {
	m.t.Helper()
	action, words, _ := strings.Cut(step, " ")
	head, message := m.git.Git("rev-parse", "HEAD"), "Work\n\n"+strings.ReplaceAll(words, "; ", "\n")
	switch action {
	case "commit":
		m.apply(CommitChange{Commit: m.git.Commit(message)})
	case "amend":
		m.git.Git("commit", "--amend", "--allow-empty", "-m", message)
		m.apply(CommitChange{Commit: m.git.Git("rev-parse", "HEAD"), Replaces: []string{head}})
	case "revert":
		m.apply(CommitChange{Commit: m.git.Commit("Revert \"" + m.git.Git("log", "-1", "--format=%s") + "\"\n\nThis reverts commit " + head + ".")})
	case "pin", "forget":
		command := map[string]func(*Transaction, string, string) (eventlog.Entry, error){"pin": (*Transaction).Pin, "forget": (*Transaction).Forget}[action]
		m.change(func(tx *Transaction) error {
			_, err := command(tx, tx.log.IDFor(words), "2026-04-22")
			return err
		})
	case "delete":
		content, err := m.files.Read(m.cfg.Memory)
		m.check(err)
		m.check(m.files.Write(m.cfg.Memory, strings.Replace(content, "- "+words+"\n", "", 1)))
	}
}

// describe lists each entry with its state, and whether the page shows it.
func (m *memory) describe() []string {
	j, err := Open(m.files, m.cfg.Location, m.repo)
	m.check(err)
	var lines []string
	for _, e := range j.Entries() {
		line := e.Text + " " + string(e.State)
		if j.isPinnedOnPage(e) {
			line += ", pinned"
		} else if j.hadBullet(e) {
			line += ", shown"
		}
		lines = append(lines, line)
	}
	return lines
}

func TestChangesOfState(t *testing.T) {
	const reverted = `Reverted "Work". `
	for name, c := range map[string]struct{ steps, want []string }{
		"capture":               {[]string{"commit Memory: A"}, []string{"A live, shown"}},
		"stated twice":          {[]string{"commit Memory: A", "commit Memory: a."}, []string{"a. live, shown"}},
		"pinned by a trailer":   {[]string{"commit Memory-Pinned: A"}, []string{"A live, pinned"}},
		"replaced":              {[]string{"commit Memory: A", "commit Memory: B; Memory-Replaces: A"}, []string{"A retired", "B live, shown"}},
		"replacing nothing":     {[]string{"commit Memory: A", "commit Memory-Replaces: B"}, []string{"A live, shown"}},
		"reverted":              {[]string{"commit Memory: A", "revert"}, []string{"A retired", reverted + "live, shown"}},
		"a pin survives":        {[]string{"commit Memory-Pinned: A", "revert"}, []string{"A live, pinned", reverted + "live, shown"}},
		"reverted twice":        {[]string{"commit Memory: A", "revert", "revert"}, []string{"A live, shown", reverted + "retired", `Reapplied "Work". pruned`}},
		"reworded":              {[]string{"commit Memory: A", "amend Memory: B"}, []string{"B live, shown"}},
		"unpinned by an amend":  {[]string{"commit Memory-Pinned: A", "amend Memory: A"}, []string{"A live, shown"}},
		"replacement withdrawn": {[]string{"commit Memory: A", "commit Memory-Replaces: A", "amend Memory: B"}, []string{"A live, shown", "B live, shown"}},
		"deleted by hand":       {[]string{"commit Memory: A", "delete A", "commit Memory: B"}, []string{"A live", "B live, shown"}},
		"an amend respects it":  {[]string{"commit Memory: A", "delete A", "amend Memory: A"}, []string{"A live"}},
		"a new commit does not": {[]string{"commit Memory: A", "delete A", "commit Memory: A"}, []string{"A live, shown"}},
		"pinned once retired":   {[]string{"commit Memory: A", "commit Memory-Replaces: A", "pin A"}, []string{"A live, pinned"}},
		"forgotten":             {[]string{"commit Memory: A; Memory: B", "forget A"}, []string{"B live, shown"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			m := newMemory(t)
			for _, step := range c.steps {
				m.do(step)
			}
			if got := m.describe(); !slices.Equal(got, c.want) {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}
