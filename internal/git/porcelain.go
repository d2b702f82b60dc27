package git

import (
	"context"
	"fmt"
	"io"
)

// AsUser runs a git command as a person would, hooks and all, with everything that it prints going to out.
func AsUser(ctx context.Context, dir string, env []string, out io.Writer, args ...string) error {
	cmd := (&Repo{Root: dir, ctx: ctx, env: env}).command(args...)
	cmd.Stdout, cmd.Stderr = out, out
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("git %s: %w", subcommand(args), err)
	}
	return nil
}
