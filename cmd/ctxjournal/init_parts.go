package main

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"ctxjournal/internal/agents"
	"ctxjournal/internal/config"
	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
	"ctxjournal/internal/text"
	"ctxjournal/journal"
)

// journalPart creates the memory file and the log, and says what would keep a hook from writing to them.
func journalPart(*app, *pflag.FlagSet) drafter {
	return func(r initRun, draft *files.Draft) (notes []string, err error) {
		for _, name := range []string{r.config.Memory, r.config.Log} {
			path, err := r.tree.Resolve(name)
			if err != nil {
				return nil, err
			}
			if twin := files.OtherCase(r.tree, path); twin != "" {
				return nil, fmt.Errorf("%s differs from %s only in letter case, so macOS and Windows cannot hold both; rename it, or name another file in .ctxjournal", twin, path)
			}
			standing, err := r.repo.IndexStatus(path)
			if err != nil {
				return nil, err
			}
			if exists, _ := files.Exists(r.tree, path); standing == git.PathIgnored { // Create reports a failure
				notes = append(notes, fmt.Sprintf("Git ignores %s, so no entry can land until you run: git add --force %[1]s", path))
			} else if standing == git.PathUntracked && exists {
				notes = append(notes, fmt.Sprintf("%s is not tracked, so no entry can land until you run: git add %[1]s", path))
			}
		}
		return notes, journal.Create(draft, r.config)
	}
}

// wiringPart tells the repository's agents about the memory file.
func wiringPart(_ *app, flags *pflag.FlagSet) drafter {
	pointer := flags.Bool("pointer", false, "name the memory file in the context files, but do not import it into every session")
	return func(r initRun, draft *files.Draft) ([]string, error) {
		if r.freshClone && !*pointer {
			return nil, nil
		}
		wiring, err := agents.Wire(draft, r.config, *pointer)
		wiring.Warnings = append(wiring.Warnings, textLinkNotes(r.workspace)...)
		if err != nil || len(wiring.Files) == 0 {
			return wiring.Warnings, err
		}
		return append(describeWiring(wiring, r.config.Memory), wiring.Warnings...), nil
	}
}

// textLinkNotes names the context files at the top that an agent on this machine finds only a link's target in.
func textLinkNotes(w workspace) (notes []string) {
	names, _ := w.tree.List(".") // Wire reports what it cannot read
	for _, name := range names {
		if agents.Classify(name) != agents.NotContext && w.repo.WorkTree().IsTextLink(name) {
			notes = append(notes, name+" is a symlink that was checked out as a plain file, so agents in this clone cannot follow it. "+
				"Set core.symlinks to true, and check it out again.")
		}
	}
	return notes
}

func describeWiring(wiring agents.Wiring, memory string) []string {
	titles := map[agents.Delivery][]string{}
	for _, wired := range wiring.Agents {
		titles[wired.How] = append(titles[wired.How], wired.Agent.Title)
	}
	var notes []string
	if wiring.Tokens > 0 {
		notes = append(notes, fmt.Sprintf("The new lines for agents cost about %d tokens a session.", wiring.Tokens))
	}
	if loading := titles[agents.Loaded]; len(loading) > 0 {
		notes = append(notes, fmt.Sprintf("%s will load %s in every session: up to about %d tokens when it is full. `ctxjournal init --pointer` only names it.",
			text.List(loading), memory, wiring.MemoryTokens))
	}
	if pointed := titles[agents.PointedTo]; len(pointed) > 0 {
		notes = append(notes, fmt.Sprintf("%s will be told to read %s.", text.List(pointed), memory))
	}
	return notes
}

// What counts as a team at work.
const (
	recentDays    = 90
	recentCommits = 200
)

var githubURL = text.Pattern(`(?i)^([a-z+]+://)?([^/@]*@)?([^/:]*\.)?(github[.:-]|ghe\.com)`)

// teamAdvicePart recommends the Action to a team on GitHub, whose merge button ignores merge drivers.
func teamAdvicePart(_ *app, flags *pflag.FlagSet) drafter {
	return func(r initRun, _ *files.Draft) ([]string, error) {
		if r.adopted || r.config.Writer == config.WriterAction || flags.Changed("github") {
			return nil, nil
		}
		remotes, err := r.repo.Settings(`^remote\..*\.url$`)
		if !slices.ContainsFunc(remotes, func(s git.Setting) bool { return githubURL().MatchString(s.Value) }) {
			return nil, err
		}
		head, err := r.repo.Commit("HEAD")
		if errors.Is(err, fs.ErrNotExist) { // nobody has committed yet
			return nil, nil
		} else if err != nil {
			return nil, err
		}
		authors, err := r.repo.Authors(head.When.AddDate(0, 0, -recentDays), recentCommits)
		authors = slices.DeleteFunc(authors, func(name string) bool { return strings.HasSuffix(name, "[bot]") })
		if len(authors) < 2 {
			return nil, err
		}
		return []string{fmt.Sprintf("%d people commit here, and their pull requests would conflict in %s on GitHub. Recommended: ctxjournal init --github",
			len(authors), r.config.Memory)}, nil
	}
}
