package action

import (
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"ctxjournal/action/publish"
	"ctxjournal/internal/git"
)

// openCheckout opens the job's repository. Git gets the bot as its author, and nothing that would run another program.
func openCheckout(ctx context.Context, dir string, r *runner, bot publish.Bot) (*git.Repo, error) {
	env := slices.DeleteFunc(slices.Clone(r.env), func(pair string) bool {
		return strings.HasPrefix(pair, "INPUT_") || strings.HasPrefix(pair, "GIT_TRACE_REDACT=")
	})
	env = append(env, "GIT_AUTHOR_NAME="+publish.BotName, "GIT_AUTHOR_EMAIL="+bot.Email, "GIT_COMMITTER_NAME="+publish.BotName, "GIT_COMMITTER_EMAIL="+bot.Email)
	settings := append(safeDirectories(dir, r.getenv("GITHUB_WORKSPACE")),
		git.Setting{Key: "core.hooksPath", Value: os.DevNull}, git.Setting{Key: "core.fsmonitor", Value: "false"},
		git.Setting{Key: "gc.auto", Value: "0"}, git.Setting{Key: "maintenance.auto", Value: "false"})
	checkout, err := git.Open(ctx, dir, git.WithSettings(env, settings...))
	if errors.Is(err, git.ErrNoRepository) {
		return nil, fmt.Errorf("%w; run actions/checkout before this step, with git installed", err)
	}
	return checkout, err
}

// inScratch does the work in a repository of the run's own, since fetching would leave the job's checkout a partial clone.
func inScratch(checkout *git.Repo, r *runner, settings []git.Setting, work func(*git.Repo) error) error {
	dir, err := os.MkdirTemp(r.getenv("RUNNER_TEMP"), "ctxjournal-")
	if err != nil {
		return fmt.Errorf("making a scratch repository: %w", err)
	}
	defer func() {
		if err := os.RemoveAll(dir); err != nil {
			r.say("The scratch repository was not removed: %v", err)
		}
	}()
	repo, err := checkout.Scratch(dir, settings...)
	if err != nil {
		return fmt.Errorf("making a scratch repository: %w", err)
	}
	defer repo.Close()
	return work(repo)
}

// safeDirectories lets git open the checkout when it belongs to another user, as it does in a container job.
func safeDirectories(dirs ...string) []git.Setting {
	var settings []git.Setting
	for _, dir := range dirs {
		resolved, err := filepath.Abs(dir)
		if err == nil {
			resolved, err = filepath.EvalSymlinks(resolved)
		}
		if err == nil { // else it is no folder, which git says better
			settings = append(settings, git.Setting{Key: "safe.directory", Value: filepath.ToSlash(resolved)})
		}
	}
	return settings
}

// tokenSettings hands git the token, for this server alone.
func tokenSettings(server, token string) []git.Setting {
	server = strings.TrimSuffix(server, "/")
	if server == "" || token == "" {
		return nil
	}
	header := "http." + server + "/.extraheader"
	return []git.Setting{
		{Key: header}, // the empty value drops the header that actions/checkout left
		{Key: header, Value: "AUTHORIZATION: basic " + basicAuth(token)},
		{Key: "http.followRedirects", Value: "false"}, // git would send the header on to wherever a redirect leads
	}
}

func basicAuth(token string) string {
	return base64.StdEncoding.EncodeToString([]byte("x-access-token:" + token))
}
