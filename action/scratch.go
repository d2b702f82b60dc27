package action

import (
	"encoding/base64"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"ctxjournal/internal/git"
)

const botName = "github-actions[bot]"

// botEmail is the address by which the server knows the Actions bot.
func (j *job) botEmail() string {
	server, err := url.Parse(j.getenv("GITHUB_SERVER_URL"))
	if err != nil || server.Hostname() == "" || server.Hostname() == "github.com" {
		return "41898282+" + botName + "@users.noreply.github.com"
	}
	return botName + "@users.noreply." + server.Hostname()
}

func basicAuth(token string) string {
	return base64.StdEncoding.EncodeToString([]byte("x-access-token:" + token))
}

// inScratch does the work in a repository of the run's own, since fetching would leave the job's checkout a partial clone.
func (j *job) inScratch(work func() error) (err error) {
	j.checkout, err = git.Open(j.world.Context, j.world.Dir, j.environmentForGit())
	if errors.Is(err, git.ErrNoRepository) {
		return fmt.Errorf("%w; run actions/checkout before this step, with git installed", err)
	} else if err != nil {
		return err
	}
	defer j.checkout.Close()
	dir, err := os.MkdirTemp(j.getenv("RUNNER_TEMP"), "ctxjournal-")
	if err != nil {
		return fmt.Errorf("making a scratch repository: %w", err)
	}
	defer func() {
		if err := os.RemoveAll(dir); err != nil {
			j.say("The scratch repository was not removed: %v", err)
		}
	}()
	if j.repo, err = j.checkout.Scratch(dir, j.tokenSettings()...); err != nil {
		return fmt.Errorf("making a scratch repository: %w", err)
	}
	defer j.repo.Close()
	return work()
}

// environmentForGit names the author, and switches off all that would run another program.
func (j *job) environmentForGit() []string {
	env := slices.DeleteFunc(slices.Clone(j.env), func(pair string) bool {
		return strings.HasPrefix(pair, "INPUT_") || strings.HasPrefix(pair, "GIT_TRACE_REDACT=")
	})
	env = append(env, "GIT_AUTHOR_NAME="+botName, "GIT_AUTHOR_EMAIL="+j.botEmail(), "GIT_COMMITTER_NAME="+botName, "GIT_COMMITTER_EMAIL="+j.botEmail())
	return git.WithSettings(env, append(j.safeDirectories(),
		git.Setting{Key: "core.hooksPath", Value: os.DevNull}, git.Setting{Key: "core.fsmonitor", Value: "false"},
		git.Setting{Key: "gc.auto", Value: "0"}, git.Setting{Key: "maintenance.auto", Value: "false"})...)
}

// safeDirectories lets git open the checkout when it belongs to another user, as it does in a container job.
func (j *job) safeDirectories() []git.Setting {
	var settings []git.Setting
	for _, dir := range []string{j.world.Dir, j.getenv("GITHUB_WORKSPACE")} {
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
func (j *job) tokenSettings() []git.Setting {
	server := strings.TrimSuffix(j.getenv("GITHUB_SERVER_URL"), "/")
	if server == "" || j.in.token == "" {
		return nil
	}
	header := "http." + server + "/.extraheader"
	return []git.Setting{
		{Key: header}, // the empty value drops the header that actions/checkout left
		{Key: header, Value: "AUTHORIZATION: basic " + basicAuth(j.in.token)},
		{Key: "http.followRedirects", Value: "false"}, // git would send the header on to wherever a redirect leads
	}
}
