package install

import (
	"strings"
	"testing"

	"ctxjournal/internal/text"

	"go.yaml.in/yaml/v3"
)

func TestIsShell(t *testing.T) {
	for script, want := range map[string]bool{
		"":                                    true,
		"npm test\n":                          true,
		"#! /bin/bash -eu\r\n":                true,
		"#!/usr/bin/env -S bash -e\n":         true,
		"#!/bin/sh\nexec $(dirname $0)/x\n":   true,
		"#!/bin/sh\n# exec tclsh \"$0\"\n":    true,
		"#!/bin/sh\nexec tclsh \"$0\" \"$@\"": false,
		"#!/bin/sh\n'''exec' python \"$0\"\n": false,
		"#!/bin/zsh\n":                        false,
		"#!/usr/bin/env python3\n":            false,
		"#!/usr/bin/env fish\n":               false,
		"\x7fELF\x00":                         false,
	} {
		if got := isShell(script); got != want {
			t.Errorf("isShell(%q) = %v, want %v", script, got, want)
		}
	}
}

func TestLineFollowsHuskysPreamble(t *testing.T) {
	const preamble = "#!/usr/bin/env sh\n. \"$(dirname -- \"$0\")/_/husky.sh\"\n"
	if got, want := withLine(preamble+"npm test\n", "LINE"), preamble+"LINE\nnpm test\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

// undone reports whether taking our lines out gives the original back, at most with its last line ended.
func undone(changed, original string) bool {
	rest := withoutOwnLines(changed)
	return rest == original || rest == original+text.LineEnd(original)
}

func FuzzLineCanBeTakenOut(f *testing.F) {
	for _, seed := range []string{"", "#!/bin/sh", "#!/bin/sh\r\nexit 0\r\n", "npm test", "#!/bin/sh\n. ./_/husky.sh"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, script string) {
		if !isShell(script) || strings.Contains(script, lineMarker) {
			t.Skip()
		}
		changed := withLine(script, loadLine(runnerAnywhere))
		if !loadsRunner(changed) || !isShell(changed) || strings.HasPrefix(changed, "#!") != strings.HasPrefix(script, "#!") || !undone(changed, script) {
			t.Errorf("%q became %q", script, changed)
		}
	})
}

func TestLefthookSettings(t *testing.T) {
	for _, c := range []struct {
		extension, settings string
		gets                bool
	}{
		{".yml", "", true},
		{".yml", "\ufeff---\r\npre-commit:\r\n  jobs: []", true},
		{".yml", "rc: ~/.lefthookrc\n", false},
		{".yml", "{pre-commit: {}}\n", false},
		{".yml", "colors: false\n...\n", false},
		{".toml", "\ufeff[pre-commit]\r\n", true},
		{".toml", "rc = 'team.sh'\n", false},
	} {
		changed := withRC(c.settings, c.extension)
		if (changed != c.settings) != c.gets || !undone(changed, c.settings) || withRC(changed, c.extension) != changed {
			t.Errorf("%q became %q", c.settings, changed)
		}
	}
}

func FuzzLefthookSettingsKeepTheirMeaning(f *testing.F) {
	for _, seed := range []string{"colors: false", "run: |\n  echo\n", "run: |\n  echo", "run: >+\n  echo\n\n"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, settings string) {
		var before, after map[string]string
		if strings.Contains(settings, lineMarker) || yaml.Unmarshal([]byte(settings), &before) != nil {
			t.Skip()
		}
		changed := withRC(settings, ".yml")
		if err := yaml.Unmarshal([]byte(changed), &after); err != nil || !undone(changed, settings) {
			t.Fatalf("%q became %q: %v", settings, changed, err)
		}
		for key, value := range before {
			if strings.TrimSpace(after[key]) != strings.TrimSpace(value) {
				t.Errorf("%s changed from %q to %q", key, value, after[key])
			}
		}
	})
}
