package action

import (
	"encoding/base64"
	"fmt"
	"net/url"
	"os"
	"slices"
	"strconv"
	"strings"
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

// environmentForGit switches off all that would run the repository's programs, and hands git the token
// for this server alone. Settings in the environment reach neither a command line nor a file.
func (j *job) environmentForGit() []string {
	settings := [][2]string{{"core.hooksPath", os.DevNull}, {"core.fsmonitor", "false"}, {"gc.auto", "0"}, {"maintenance.auto", "false"}}
	if server := strings.TrimSuffix(j.getenv("GITHUB_SERVER_URL"), "/"); server != "" && j.in.token != "" {
		// The empty value drops the header that actions/checkout left. Git would send ours on to wherever a redirect leads.
		header := "http." + server + "/.extraheader"
		settings = append(settings, [2]string{header, ""}, [2]string{header, "AUTHORIZATION: basic " + basicAuth(j.in.token)},
			[2]string{"http.followRedirects", "false"})
	}
	env := slices.DeleteFunc(slices.Clone(j.env), func(pair string) bool {
		return strings.HasPrefix(pair, "INPUT_") || strings.HasPrefix(pair, "GIT_TRACE_REDACT=")
	})
	count, _ := strconv.Atoi(j.getenv("GIT_CONFIG_COUNT")) // unset gives 0
	for _, setting := range settings {
		env = append(env, fmt.Sprintf("GIT_CONFIG_KEY_%d=%s", count, setting[0]), fmt.Sprintf("GIT_CONFIG_VALUE_%d=%s", count, setting[1]))
		count++
	}
	return append(env, "GIT_CONFIG_COUNT="+strconv.Itoa(count),
		"GIT_AUTHOR_NAME="+botName, "GIT_AUTHOR_EMAIL="+j.botEmail(), "GIT_COMMITTER_NAME="+botName, "GIT_COMMITTER_EMAIL="+j.botEmail())
}
