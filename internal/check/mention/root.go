package mention

import "strings"

// Root is the folder that a variable before a path stands for.
type Root int

// The roots.
const (
	NoRoot Root = iota // there is no variable, or it stands for a folder that paths are read from anyway
	PluginRoot
	SkillRoot
	SkillOrPluginRoot // writers use it for both
)

// variables are those that agents replace with a folder of the repository.
var variables = []struct {
	text string
	root Root
}{
	{"${CLAUDE_PROJECT_DIR}/", NoRoot}, {"$CLAUDE_PROJECT_DIR/", NoRoot}, {"${workspaceFolder}/", NoRoot},
	{"${CLAUDE_PLUGIN_ROOT}/", PluginRoot}, {"$CLAUDE_PLUGIN_ROOT/", PluginRoot},
	{"${CLAUDE_SKILL_DIR}/", SkillRoot}, {"$CLAUDE_SKILL_DIR/", SkillRoot},
	{"{baseDir}/", SkillOrPluginRoot},
}

// rootAfter is the folder that a path starts from, given the text before it.
func rootAfter(before string) Root {
	if !strings.HasSuffix(before, "/") {
		return NoRoot
	}
	for _, variable := range variables {
		if strings.HasSuffix(before, variable.text) {
			return variable.root
		}
	}
	return NoRoot
}

// variableAt is the length of the variable and the slash that s starts with, or 0.
func variableAt(s string) int {
	for _, variable := range variables {
		if strings.HasPrefix(s, variable.text) {
			return len(variable.text)
		}
	}
	return 0
}
