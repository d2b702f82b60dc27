package main

import (
	"embed"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/pflag"
)

// The scripts only pass the command line to `ctxjournal complete`, so a saved one never falls behind the program.
//
//go:embed completion
var completionScripts embed.FS

func shells() []string { return []string{"bash", "zsh", "fish"} }

func completionCommand() command {
	return command{
		name:    "completion",
		usage:   strings.Join(shells(), "|"),
		summary: "Print a script that completes commands and flags in a shell",
		example: "source <(ctxjournal completion bash)",
		maxArgs: anyNumber,
		setup: func(c *cli, _ *pflag.FlagSet) runner {
			return func(args []string) error {
				if len(args) != 1 || !slices.Contains(shells(), args[0]) {
					return fmt.Errorf("name one shell: %s", strings.Join(shells(), ", "))
				}
				script, err := completionScripts.ReadFile("completion/ctxjournal." + args[0])
				if err == nil {
					_, err = c.stdout.Write(script)
				}
				return err
			}
		},
	}
}

func completeCommand() command {
	return command{
		name:    "complete",
		usage:   "-- WORD...",
		summary: "Print what the last word could become; nothing stands for a file name",
		example: "ctxjournal complete -- init --d",
		hidden:  true,
		maxArgs: anyNumber,
		setup: func(c *cli, _ *pflag.FlagSet) runner {
			return func(words []string) error {
				if len(words) == 0 {
					words = []string{""}
				}
				last := words[len(words)-1]
				for _, next := range c.candidates(words[:len(words)-1], last) {
					if strings.HasPrefix(next.word, last) {
						fmt.Fprintln(c.stdout, strings.TrimSpace(next.word+"\t"+next.meaning))
					}
				}
				return nil
			}
		},
	}
}

type candidate struct{ word, meaning string }

// candidates lists what may follow the finished words, given the start of the next one.
func (c *cli) candidates(finished []string, start string) []candidate {
	flags, _ := c.globalFlags()
	var operands []string
	var awaiting *pflag.Flag
	for _, word := range finished {
		switch {
		case word == "=": // bash splits --flag=value in three
		case awaiting != nil:
			awaiting = nil
		case strings.HasPrefix(word, "-"):
			awaiting = valueFlag(flags, word)
		default:
			if cmd, err := findCommand(word); err == nil && operands == nil {
				flags = c.flagsOf(cmd)
			}
			operands = append(operands, word)
		}
	}
	switch name, _, joined := strings.Cut(start, "="); {
	case awaiting != nil:
		return valueCandidates(awaiting, "")
	case joined:
		return valueCandidates(valueFlag(flags, name), name+"=")
	case strings.HasPrefix(start, "-"):
		return flagCandidates(flags)
	case operands == nil:
		return append(commandCandidates(), candidate{"help", "Explain a command"})
	case slices.Equal(operands, []string{"help"}):
		return commandCandidates()
	case slices.Equal(operands, []string{"completion"}):
		return plainCandidates("", shells())
	}
	return nil
}

// valueFlag returns the flag that word names, if that flag takes a value.
func valueFlag(flags *pflag.FlagSet, word string) *pflag.Flag {
	flag := flags.Lookup(strings.TrimPrefix(word, "--"))
	if len(word) == len("-C") {
		flag = flags.ShorthandLookup(word[1:])
	}
	if flag == nil || flag.NoOptDefVal != "" {
		return nil
	}
	return flag
}

func valueCandidates(flag *pflag.Flag, prefix string) []candidate {
	if flag != nil {
		if words, limited := flag.Value.(*choice); limited {
			return plainCandidates(prefix, words.allowed)
		}
	}
	return nil
}

func plainCandidates(prefix string, words []string) (all []candidate) {
	for _, word := range words {
		all = append(all, candidate{word: prefix + word})
	}
	return all
}

func flagCandidates(flags *pflag.FlagSet) (all []candidate) {
	flags.VisitAll(func(flag *pflag.Flag) {
		if _, usage := pflag.UnquoteUsage(flag); !flag.Hidden {
			all = append(all, candidate{"--" + flag.Name, usage})
		}
	})
	return append(all, candidate{"--help", "explain the command"})
}

func commandCandidates() (all []candidate) {
	for _, cmd := range commands() {
		if !cmd.hidden {
			all = append(all, candidate{cmd.name, cmd.summary})
		}
	}
	return all
}
