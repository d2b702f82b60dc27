package config

import (
	"errors"
	"path"
	"strconv"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"ctxjournal/internal/files"
	"ctxjournal/internal/text"
)

// setting is a key, and what stores its value or says how to mend it.
type setting struct {
	key   string
	parse func(value string) error
}

func (c *Config) settings() []setting {
	return []setting{
		{"journal.writer", c.parseWriter},
		{"journal.memory", repositoryPath(&c.Memory, ".md")},
		{"journal.log", repositoryPath(&c.Log, ".md")},
		{"journal.decisions", repositoryPath(&c.Decisions, "")},
		{"journal.trailer", c.parseTrailers},
		{"budget.maxLines", number(&c.MaxLines)},
		{"budget.maxBytes", number(&c.MaxBytes)},
		{"budget.maxFileLines", number(&c.MaxFileLines)},
		{"budget.maxTokens", number(&c.MaxTokens)},
		{"check.include", globs(&c.Include)},
		{"check.exclude", globs(&c.Exclude)},
		{"check.ignore", globs(&c.Ignore)},
		{"check.block", boolean(&c.Block)},
	}
}

func (c *Config) parseWriter(value string) error {
	c.Writer = Writer(strings.ToLower(value))
	if c.Writer != WriterHook && c.Writer != WriterAction {
		return errors.New("use hook or action")
	}
	return nil
}

func (c *Config) parseTrailers(value string) error {
	for key := range strings.SplitSeq(value, ",") {
		key = strings.TrimSuffix(strings.TrimSpace(key), ":")
		if key == "" || strings.Trim(strings.ToLower(key), "abcdefghijklmnopqrstuvwxyz0123456789- ") != "" {
			return errors.New("use a key of letters, digits, hyphens and spaces, such as Ruled-out")
		}
		c.Trailers = append(c.Trailers, key)
	}
	return nil
}

func repositoryPath(target *string, extension string) func(string) error {
	return func(value string) error {
		*target = path.Clean(value)
		isInWorkTree := *target != "." && files.Inside(*target)
		isPortable := text.Clean(value) == value && !strings.ContainsAny(value, `\:`)
		if !isInWorkTree || !isPortable {
			return errors.New("use a path with / between its parts, inside the work tree and outside .git")
		}
		if !strings.HasSuffix(strings.ToLower(*target), extension) {
			return errors.New("use a file name that ends in " + extension)
		}
		return nil
	}
}

func number(target *int) func(string) error {
	return func(value string) (err error) {
		*target, err = strconv.Atoi(value)
		if err != nil || *target < 1 {
			return errors.New("use a whole number above 0, in digits only")
		}
		return nil
	}
}

func globs(target *[]string) func(string) error {
	return func(value string) error {
		if value == "" || !doublestar.ValidatePattern(value) {
			return errors.New("use a glob such as docs/**/*.md")
		}
		*target = append(*target, value)
		return nil
	}
}

func boolean(target *bool) func(string) error {
	return func(value string) error {
		switch strings.ToLower(value) {
		case "", "true", "yes", "on", "1":
			*target = true
		case "false", "no", "off", "0":
			*target = false
		default:
			return errors.New("use true or false")
		}
		return nil
	}
}
