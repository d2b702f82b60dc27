package policy

// commandExceptions are for a script or target that may be defined where check cannot see it.
var commandExceptions = []Exception{
	{
		ID:      "shared-command",
		Why:     "A rule or a skill is often shared, so a command in one that was never defined here may be another project's.",
		Effect:  Silence,
		Rules:   commands,
		Applies: func(c *Candidate) bool { return !c.Proven && !c.Doc.IsProjectSpecific() },
	},
	{
		ID:      "other-manifest",
		Why:     "Another folder's package.json, Makefile or justfile defines the command, so it may be meant to run there.",
		Effect:  Silence,
		Rules:   commands,
		Applies: func(c *Candidate) bool { return !c.Proven && c.Call.IsDefinedAnywhere() },
	},
	{
		ID:      "partial-manifest",
		Why:     "The file that would define the command has includes, computed names or a syntax error, so it may define more than `check` can see.",
		Effect:  Silence,
		Rules:   commands,
		Applies: func(c *Candidate) bool { return !c.Proven && c.Call.HasPartialManifest() },
	},
}
