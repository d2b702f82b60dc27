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

func (c *choice) String() string { return c.value }
func (c *choice) Type() string   { return strings.Join(c.allowed, "|") }

func (c *choice) Set(value string) error {
	if !slices.Contains(c.allowed, value) {
		return errors.New("use one of " + strings.Join(c.allowed, ", "))
	}
	c.value = value
	return nil
}

// formatFlag declares --format with text, json and any further formats.
func formatFlag(flags *pflag.FlagSet, further ...string) *string {
	format := &choice{value: "text", allowed: append([]string{"text", "json"}, further...)}
	flags.Var(format, "format", "how to print the result")
	return &format.value
}

func dryRunFlag(flags *pflag.FlagSet) *bool {
	return flags.Bool("dry-run", false, "print the changes as a diff, and write nothing")
}
