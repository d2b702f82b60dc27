package git

import (
	"os"
	"slices"
	"strings"
)

// misleadingVariables change how git reads our arguments, or where its answers go. A client sets them
// for its own commands, and its hooks inherit them: Magit always asks for literal pathspecs.
var misleadingVariables = []string{
	"GIT_LITERAL_PATHSPECS", "GIT_GLOB_PATHSPECS", "GIT_NOGLOB_PATHSPECS", "GIT_ICASE_PATHSPECS",
	"GIT_CONFIG", // a file that `git config` alone reads, in place of the real settings
	"GIT_FLUSH",  // at 0, a long-lived process holds its answers back
	"GIT_DIFF_OPTS", "GIT_EXTERNAL_DIFF",
	"GIT_REDIRECT_STDIN", "GIT_REDIRECT_STDOUT", "GIT_REDIRECT_STDERR",
}

// fixedSettings outrank the user's own, which are meant for output that people read.
var fixedSettings = []Setting{
	{Key: "color.ui", Value: "false"},
	{Key: "i18n.logOutputEncoding", Value: "UTF-8"},
	{Key: "log.follow", Value: "false"},
	{Key: "log.showRoot", Value: "true"},
	{Key: "log.showSignature", Value: "false"},
	{Key: "diff.orderFile", Value: os.DevNull},
	{Key: "diff.ignoreSubmodules", Value: "none"},
	{Key: "core.safecrlf", Value: "false"}, // it guards the user's own `git add`, and would stop ours for line ends that we did not choose
}

// environment is what every git process gets: the user's, less what would change the answers.
func environment(users []string) []string {
	env := slices.DeleteFunc(slices.Clone(users), func(pair string) bool {
		name, _, _ := strings.Cut(pair, "=")
		return slices.Contains(misleadingVariables, name)
	})
	return WithSettings(append(env, "GIT_NO_LAZY_FETCH=1", "GIT_OPTIONAL_LOCKS=0", "GIT_TERMINAL_PROMPT=0", "LC_ALL=C"), fixedSettings...)
}

// WithSettings adds settings to an environment, as `git -c` does, so they outrank all others. There they reach neither a command line nor a file.
func WithSettings(env []string, settings ...Setting) []string {
	const name = "GIT_CONFIG_PARAMETERS"
	quote := func(word string) string { return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'" }
	all := Variable(env, name)
	for _, s := range settings {
		all += " " + quote(s.Key) + "=" + quote(s.Value)
	}
	return slices.Clip(append(slices.Clip(env), name+"="+strings.TrimSpace(all)))
}

// Variable returns a value from an environment, in which the last one counts.
func Variable(env []string, name string) string {
	for _, pair := range slices.Backward(env) {
		if value, found := strings.CutPrefix(pair, name+"="); found {
			return value
		}
	}
	return ""
}

// isRedirected reports whether the environment says where the repository is.
func isRedirected(env []string) bool {
	return Variable(env, "GIT_DIR") != "" || Variable(env, "GIT_WORK_TREE") != "" || Variable(env, "GIT_COMMON_DIR") != ""
}

// anchorLocations makes the environment's own locations absolute. They may start at the user's folder, and git now runs at the top.
func (r *Repo) anchorLocations() {
	for name, location := range map[string]string{"GIT_DIR": r.GitDir, "GIT_WORK_TREE": r.Root, "GIT_COMMON_DIR": r.CommonDir} {
		if Variable(r.env, name) != "" {
			r.env = slices.Clip(append(r.env, name+"="+location))
		}
	}
}
