package install

import "slices"

// configHook is the section for one hook. Git does not tell a command which event it serves, so each has its own.
func configHook(name string) string { return "hook.ctxjournal-" + name }

func (c *Clone) addConfigHooks(program string) []Step {
	const summary = "install the hooks in git's configuration (if you also use a git before 2.54, run `ctxjournal init --hooks files`)"
	var steps []Step
	for _, name := range hookNames() {
		steps = slices.Concat(steps, // the command first: git refuses an event that has none
			c.configureStep(summary, configHook(name)+".command", hookFunctionCode(program)+"; ctxjournal_hook "+name),
			c.configureStep(summary, configHook(name)+".event", name))
	}
	return steps
}

func (c *Clone) removeConfigHooks() []Step {
	var steps []Step
	for _, name := range hookNames() {
		steps = append(steps, c.unconfigureStep("remove the hooks from git's configuration", configHook(name))...)
	}
	return steps
}
