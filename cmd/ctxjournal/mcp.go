package main

import (
	"github.com/spf13/pflag"

	"ctxjournal/internal/mcp"
)

func mcpCommand() command {
	return command{
		name:    "mcp",
		summary: "Serve the memory to an agent as MCP tools, on standard input and output",
		example: "ctxjournal mcp",
		setup: func(c *cli, _ *pflag.FlagSet) runner {
			return func([]string) error {
				if err := c.checkDir(); err != nil {
					return err
				}
				if c.env.Dir == "." { // the client chose the folder, so an error must name it
					c.env.Dir = c.env.WorkDir
				}
				return mcp.Serve(c.ctx, c.env, programVersion(), c.stdin, c.stdout)
			}
		},
	}
}
