package main

import (
	"github.com/spf13/pflag"

	"ctxjournal/internal/agents"
	"ctxjournal/internal/files"
)

// claudeHookPart adds `recall --hook claude` to the project's Claude Code settings.
func claudeHookPart(_ *app, flags *pflag.FlagSet) drafter {
	wanted := flags.Bool("claude-hook", false, "show Claude Code the pruned entries about each file that it reads or edits")
	return func(_ initRun, draft *files.Draft) ([]string, error) {
		if !*wanted {
			return nil, nil
		}
		before, _, err := files.ReadOrEmpty(draft, agents.ClaudeSettings)
		if err != nil {
			return nil, err
		}
		after, err := agents.AddRecallHook(before)
		if err != nil || after == before {
			return nil, err
		}
		return []string{"From its next session, Claude Code will see the pruned entries about each file that it reads or edits."},
			draft.Write(agents.ClaudeSettings, after)
	}
}
