package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/pflag"

	"ctxjournal/internal/app"
)

func rememberCommand() command {
	return command{
		name:    "remember",
		usage:   "[--path PATH]... [--replaces ID]... TEXT",
		summary: "Leave a lesson without committing; it lands with the next commit",
		example: `ctxjournal remember "Stripe retries webhooks for three days." --path src/pay.go`,
		maxArgs: anyNumber,
		setup: func(c *cli, flags *pflag.FlagSet) runner {
			var o app.RememberOptions
			flags.StringArrayVar(&o.Paths, "path", nil, "the file or folder at `PATH` is what the lesson is about; repeat it for several")
			flags.StringArrayVar(&o.Replaces, "replaces", nil, "retire the entry that an `ID` or some words name; repeat it for several")
			flags.StringVar(&o.Until, "until", "", "retire the lesson after `DATE`")
			flags.BoolVar(&o.Pin, "pin", false, "keep the lesson on the page for good")
			flags.BoolVar(&o.Decision, "decision", false, "write a decision record with TEXT as its title")
			c.dryRunFlag(flags)
			c.formatFlag(flags)
			return func(words []string) error {
				o.Text, o.DryRun = strings.Join(words, " "), c.dryRun
				if o.Text == "-" {
					input, err := io.ReadAll(io.LimitReader(c.stdin, app.MaxLessonBytes+1)) // enough to be refused
					if err != nil {
						return fmt.Errorf("reading the lesson from standard input: %w", err)
					}
					o.Text = string(input)
				}
				return c.remember(o)
			}
		},
	}
}

func (c *cli) remember(o app.RememberOptions) error {
	result, err := run(c, (*app.Workspace).Remember, o)
	if err != nil {
		return err
	}
	err = c.printResult(result, result.Edits)
	c.tell(result.Done...)
	c.sayEach(result.Notes...)
	if c.dryRun {
		c.say(dryRunNote)
	}
	return err
}
