package main

import (
	"errors"
	"slices"
	"strings"

	"github.com/spf13/pflag"
)

// choice is a flag that takes one of a few words.
type choice struct {
	value   string
	allowed []string
}

func (f *choice) String() string { return f.value }
func (f *choice) Type() string   { return strings.Join(f.allowed, "|") }

func (f *choice) Set(value string) error {
	if !slices.Contains(f.allowed, value) {
		return errors.New("use one of " + strings.Join(f.allowed, ", "))
	}
	f.value = value
	return nil
}

// formatFlag declares --format with text, json and any further formats.
func (c *cli) formatFlag(flags *pflag.FlagSet, further ...string) {
	c.format = choice{value: "text", allowed: append([]string{"text", "json"}, further...)}
	flags.Var(&c.format, "format", "how to print the result")
}

func (c *cli) dryRunFlag(flags *pflag.FlagSet) {
	flags.BoolVar(&c.dryRun, "dry-run", false, "print the changes as a diff, and write nothing")
}
