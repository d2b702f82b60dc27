package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"ctxjournal/internal/gittest"
)

// TestMain puts this program on the scripts' PATH, where git's hooks find it too.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"ctxjournal": func() { runWithClock(scenarioTime) }})
}

// scenarioTime is the clock of the program under test: the date of the scenario's commits, so that no entry expires as the tests age.
func scenarioTime() time.Time {
	if now, err := time.Parse(time.RFC3339, os.Getenv("GIT_COMMITTER_DATE")); err == nil {
		return now
	}
	return time.Now()
}

// TestScript runs each scenario under testdata/script against real git.
func TestScript(t *testing.T) {
	topics, err := filepath.Glob("../../testdata/script/*")
	if err != nil || len(topics) == 0 {
		t.Fatalf("no scenarios: %v", err)
	}
	for _, topic := range topics {
		t.Run(filepath.Base(topic), func(t *testing.T) {
			t.Parallel()
			testscript.Run(t, testscript.Params{
				Dir:           topic,
				Setup:         isolate,
				Cmds:          scriptCommands(),
				Condition:     scriptCondition,
				UpdateScripts: os.Getenv("UPDATE_SCRIPTS") != "",
			})
		})
	}
}

// isolate gives a scenario a home of its own. SCRIPT_GIT_CONFIG holds further global git settings, as KEY=VALUE words.
func isolate(env *testscript.Env) error {
	home := filepath.Join(env.WorkDir, ".home")
	env.Vars = append(env.Vars, gittest.Env(home)...)
	err := gittest.WriteHome(home)
	for setting := range strings.FieldsSeq(os.Getenv("SCRIPT_GIT_CONFIG")) {
		key, value, _ := strings.Cut(setting, "=")
		err = errors.Join(err, exec.Command("git", "config", "--file", filepath.Join(home, ".gitconfig"), key, value).Run())
	}
	return err
}
