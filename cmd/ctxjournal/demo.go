package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
)

func demoCommand() command {
	return command{
		name:    "demo",
		usage:   "[--keep]",
		summary: "Show the whole story in a throwaway repository, through the real hooks",
		example: "ctxjournal demo",
		setup: func(c *cli, flags *pflag.FlagSet) runner {
			keep := flags.Bool("keep", false, "leave the repository there to explore")
			return func([]string) error { return c.demo(*keep) }
		},
	}
}

func (c *cli) demo(keep bool) error {
	program, err := os.Executable()
	if err != nil {
		return err
	}
	home, err := os.MkdirTemp("", "ctxjournal-demo-")
	if err != nil {
		return err
	}
	s := &stage{cli: c, dir: filepath.Join(home, "shop"), today: c.env.Now().AddDate(0, 0, -demoDays)}
	if keep {
		defer fmt.Fprintf(c.stdout, "\nThe repository is in %s\n", s.dir)
	} else {
		defer func() { _ = os.RemoveAll(home) }() // the system clears what is left of a temporary folder
	}
	// Nothing of the user's set-up reaches the demo, and the hooks find this very program.
	s.env = append(slices.DeleteFunc(slices.Clone(c.env.Vars), func(pair string) bool {
		return strings.HasPrefix(pair, "GIT_") || strings.HasPrefix(pair, "CTXJOURNAL=") || strings.HasPrefix(pair, "PRE_COMMIT=")
	}), "HOME="+home, "USERPROFILE="+home, "XDG_CONFIG_HOME="+home, "GIT_CONFIG_NOSYSTEM=1",
		"PATH="+filepath.Dir(program)+string(filepath.ListSeparator)+c.env.Getenv("PATH"))
	s.err = files.WriteFile(filepath.Join(home, ".gitconfig"), "[user]\nname = Demo\nemail = demo@example.invalid\n[init]\ndefaultBranch = main\n", 0o666)
	tellStory(s)
	return s.err
}

// stage runs the demo's steps and shows them as a terminal would. After one fails, the rest do nothing.
type stage struct {
	cli   *cli
	dir   string
	env   []string
	today time.Time
	err   error
}

func (s *stage) step(run func() error) {
	if s.err == nil {
		s.err = run()
	}
}

func (s *stage) print(text string) {
	s.step(func() error {
		_, err := fmt.Fprint(s.cli.stdout, text)
		return err
	})
}

// scene starts the next part of the story, a day later.
func (s *stage) scene(title string) {
	s.today = s.today.AddDate(0, 0, 1)
	s.print("\n# " + title + "\n")
}

func (s *stage) prompt(program string, args []string) {
	for _, arg := range args {
		if strings.Contains(arg, " ") {
			arg = strconv.Quote(arg)
		}
		program += " " + arg
	}
	s.print("$ " + program + "\n")
}

func (s *stage) write(path, content string) {
	s.step(func() error { return files.WriteFile(filepath.Join(s.dir, path), content, 0o666) })
}

// offstage runs git without showing the command.
func (s *stage) offstage(args ...string) {
	s.today = s.today.Add(time.Second)
	date := s.today.Format(time.RFC3339)
	env := append(slices.Clip(s.env), "GIT_AUTHOR_DATE="+date, "GIT_COMMITTER_DATE="+date)
	s.step(func() error { return git.AsUser(s.cli.ctx, s.dir, env, s.cli.stdout, args...) })
}

func (s *stage) git(args ...string) {
	s.prompt("git", args)
	s.offstage(args...)
}

func (s *stage) ctxjournal(args ...string) {
	s.prompt("ctxjournal", args)
	s.step(func() error {
		env := s.cli.env
		env.Dir, env.Vars, env.Now = s.dir, s.env, func() time.Time { return s.today }
		inner := &cli{ctx: s.cli.ctx, env: env, stdin: strings.NewReader(""), stdout: s.cli.stdout, stderr: s.cli.stdout}
		if inner.main(args) == exitFailure {
			return errors.New("the demo's `ctxjournal " + args[0] + "` failed")
		}
		return nil
	})
}

func (s *stage) cat(path string) {
	s.prompt("cat", []string{path})
	s.step(func() error {
		content, err := files.Tree(s.dir).Read(path)
		s.print(content)
		return err
	})
}
