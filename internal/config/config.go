// Package config reads .ctxjournal. That file comes with a clone, so no setting
// names a command, and every path is a Markdown file or a folder inside the work tree.
package config

import (
	"fmt"
	"strings"

	gitconfig "github.com/go-git/go-git/v5/plumbing/format/config"

	"ctxjournal/internal/files"
	"ctxjournal/internal/text"
)

// File is the settings file, at the top of the work tree.
const File = ".ctxjournal"

// Writer says who writes the journal.
type Writer string

// The writers.
const (
	WriterHook   Writer = "hook"
	WriterAction Writer = "action"
)

// Config holds every setting.
type Config struct {
	Location
	Writer   Writer
	Trailers []string // further keys that mean Memory

	MaxFileLines int // for each other context file that always loads
	MaxTokens    int // for all that an agent always loads; 0 is no limit

	Include, Exclude []string // globs of context files
	Ignore           []string // globs of paths that are never reported
	Block            bool     // a broken route stops the commit
}

// Default is a repository with no settings.
func Default() Config {
	location := Location{Memory: "MEMORY.md", Log: "docs/memory/log.md", MaxLines: 200, MaxBytes: 25_000}
	return Config{Location: location, Writer: WriterHook, MaxFileLines: 200}
}

const maxFileSize = 1 << 20

// Load reads the settings of a snapshot.
func Load(from files.Snapshot) (Config, error) {
	c := Default()
	content, exists, err := files.ReadOrEmpty(files.Limited(from, maxFileSize), File)
	if !exists {
		return c, err
	}
	parsed := gitconfig.New()
	if err := gitconfig.NewDecoder(strings.NewReader(strings.TrimPrefix(content, text.BOM))).Decode(parsed); err != nil {
		return c, fmt.Errorf("%s: %w; write a section such as [journal], then `key = value` lines", File, err)
	}
	for _, section := range parsed.Sections {
		if len(section.Subsections) > 0 {
			return c, fmt.Errorf("%s: [%s %q] is not a section; write [%[2]s]", File, section.Name, section.Subsections[0].Name)
		}
		for _, option := range section.Options {
			if err := c.set(section.Name+"."+option.Key, option.Value); err != nil {
				return c, fmt.Errorf("%s: %w", File, err)
			}
		}
	}
	if strings.EqualFold(c.Memory, c.Log) || strings.EqualFold(c.Memory, c.Archive()) || strings.EqualFold(c.Log, c.Archive()) {
		return c, fmt.Errorf("%s: journal.memory, journal.log and %s must be three different files; rename one", File, c.Archive())
	}
	return c, nil
}

func (c *Config) set(key, value string) error {
	var known []string
	for _, s := range c.settings() {
		if !strings.EqualFold(s.key, key) {
			known = append(known, s.key)
			continue
		}
		if err := s.parse(value); err != nil {
			return fmt.Errorf("%s = %q: %w", s.key, value, err)
		}
		return nil
	}
	if near, found := text.Nearest(key, known); found {
		return fmt.Errorf("%s is not a setting; did you mean %s?", key, near)
	}
	return fmt.Errorf("%s is not a setting; use one of %s", key, strings.Join(known, ", "))
}
