package install

import (
	"path"
	"strings"

	"go.yaml.in/yaml/v3"

	"ctxjournal/internal/files"
	"ctxjournal/internal/text"
)

func lefthookFiles() []string {
	var paths []string
	for _, extension := range []string{".yml", ".yaml", ".toml"} {
		paths = append(paths, "lefthook"+extension, ".lefthook"+extension, ".config/lefthook"+extension)
	}
	return paths
}

// Lefthook copies its rc setting into its scripts as it stands, so the quotes must be part of it.
// Without them, as an earlier init wrote it, a space in the path splits it in two.
const (
	lefthookRC = `"` + runnerAnywhere + `"`
	unquotedRC = " " + runnerAnywhere // as such a script has it
)

// draftLefthook names the runner as lefthook's rc file, which every script that lefthook writes loads first.
// As a lefthook job it would run while unstaged work is stashed, and inside lefthook's banner.
func (c *Clone) draftLefthook(draft *files.Draft) error {
	if c.teamRC != "" {
		script, err := draft.Read(c.teamRC)
		if err != nil || loadsRunner(script) {
			return err
		}
		return draft.Write(c.teamRC, withLine(script, loadLine(runnerAnywhere)))
	}
	for _, name := range lefthookFiles() {
		// A file that cannot be edited costs only this: Inspect reports the hooks once lefthook rewrites them.
		if settings, err := draft.Read(name); err == nil {
			return draft.Write(name, withRC(settings, path.Ext(name)))
		}
	}
	return nil
}

var rcSetting = text.Pattern(`(?m)^rc\s*[:=]\s*["']?([\w./-]+)["']?\s*(#.*)?$`)

// findTeamRC returns the rc file that lefthook's settings name already, if it is in the work tree. It then takes the line.
func findTeamRC(tree files.Snapshot) string {
	for _, name := range lefthookFiles() {
		settings, _ := tree.Read(name)
		if found := rcSetting().FindStringSubmatch(settings); found != nil && !path.IsAbs(found[1]) {
			if _, err := tree.Read(found[1]); err == nil {
				return path.Clean(found[1])
			}
		}
	}
	return ""
}

// loadsTeamRC reports whether script is one that lefthook wrote since that rc file was named.
func (c *Clone) loadsTeamRC(script string) bool {
	return c.teamRC != "" && strings.Contains(script, "call_lefthook") && strings.Contains(script, c.teamRC)
}

var tomlRC = text.Pattern(`(?m)^\s*["']?rc["']?\s*=`)

// withRC leaves settings as they are if they have an rc file, or if one more line would not give them ours.
func withRC(settings, extension string) string {
	value := "'" + lefthookRC + "'" + lineMarker
	settings = strings.Replace(settings, "'"+runnerAnywhere+"'"+lineMarker, value, 1)
	if extension == ".toml" {
		if body := strings.TrimPrefix(settings, text.BOM); !tomlRC().MatchString(body) {
			return strings.TrimSuffix(settings, body) + "rc = " + value + text.LineEnd(settings) + body
		}
		return settings
	}
	var parsed struct{ RC string }
	extended := withLines(settings, text.LineEnd(settings), "rc: "+value)
	if yaml.Unmarshal([]byte(extended), &parsed) != nil || parsed.RC != lefthookRC {
		return settings
	}
	return extended
}
