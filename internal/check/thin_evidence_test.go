package check

import (
	"fmt"
	"maps"
	"strings"
	"testing"
)

type tree map[string]string

const (
	settings = "{\n  \"extends\": \"../../tsconfig.json\",\n  \"include\": [\"src\"]\n}\n"
	header   = "# Copyright 2026 Acme\n#\n# You may use this file only under the terms that came with it.\n# It is given as it is, with no promise of any kind.\n# Ask the legal team before you pass it on to anyone.\n\n"
)

// Each case removes the first files and adds the second, and wants what comes of auth/ and of one file in it.
var thinEvidence = []struct {
	name, file    string
	before, after tree
	want          string
}{
	{"shared settings", "tsconfig.json", tree{"auth/tsconfig.json": settings, "auth/login.ts": code("login", 9)},
		tree{"bill/tsconfig.json": settings, "bill/invoice.ts": code("invoice", 9)}, "[bill]; [bill/tsconfig.json]"},
	{"settings that follow the code", "tsconfig.json", tree{"auth/tsconfig.json": settings, "auth/login.ts": code("login", 9)},
		tree{"id/tsconfig.json": settings, "id/login.ts": code("login", 9), "id/new.ts": code("new", 9)}, "id/; id/tsconfig.json"},
	{"lock file", "yarn.lock", tree{"auth/yarn.lock": code("lock", 20), "auth/login.ts": code("login", 9)},
		tree{"bill/yarn.lock": code("lock", 19), "bill/invoice.ts": code("invoice", 9)}, "[bill]; [bill/yarn.lock]"},
	{"licence header", "login.py", tree{"auth/login.py": header + "def login(): pass\n"},
		tree{"bill/invoice.py": header + "total = 0\n"}, "[]; []"},
	{"header alone", "src/__init__.py", tree{"auth/src/__init__.py": header, "auth/src/login.py": code("login", 9)},
		tree{"bill/src/__init__.py": header, "bill/src/invoice.py": code("invoice", 9)}, "[bill]; []"},
	{"empty file of another name", "users.txt", tree{"auth/users.txt": "", "auth/login.ts": code("login", 9)},
		tree{"bill/.gitkeep": ""}, "[bill]; []"},
	{"short index", "index.ts", tree{"auth/index.ts": "export * from './src'\n", "auth/src/login.ts": code("login", 9)},
		tree{"bill/index.ts": "export * from './src'\n", "bill/src/invoice.ts": code("invoice", 9)}, "[bill]; [bill/index.ts]"},
	{"content that another folder has too", "log.ts", tree{"auth/log.ts": code("mail", 20), "auth/login.ts": code("login", 9)},
		tree{"bill/log.ts": code("mail", 20), "bill/invoice.ts": code("invoice", 9)}, "[bill]; [bill/log.ts]"},
	{"subfolder of the same name", "migrations/", tree{"auth/migrations/__init__.py": "", "auth/login.py": code("login", 9)},
		tree{"bill/migrations/__init__.py": "", "bill/invoice.py": code("invoice", 9)}, "[bill]; [bill/migrations]"},
	{"one file lives on", "log.ts", tree{"auth/log.ts": code("log", 9), "auth/login.ts": code("login", 9)},
		tree{"bill/log.ts": code("log", 9), "bill/invoice.ts": code("invoice", 9)}, "[bill]; bill/log.ts"},
	{"only stock files, moved whole", "tsconfig.json", tree{"auth/tsconfig.json": settings, "auth/index.ts": "export {}\n"},
		tree{"id/tsconfig.json": settings, "id/index.ts": "export {}\n"}, "id/; id/tsconfig.json"},
	{"merged into a folder that was there", "login.ts", tree{"auth/login.ts": code("login", 9), "auth/logout.ts": code("logout", 9)},
		tree{"pay/login.ts": code("login", 9), "pay/logout.ts": code("logout", 9)}, "[pay]; pay/login.ts"},
	{"outnumbered by new files", "login.ts", tree{"auth/login.ts": code("login", 9)},
		tree{"id/login.ts": code("login", 9), "id/cart.ts": code("basket", 9), "id/menu.ts": code("menu", 9)}, "[id]; id/login.ts"},
	{"merged with another", "login.ts", tree{"auth/login.ts": code("login", 9), "keys/sign.ts": code("sign", 9)},
		tree{"id/login.ts": code("login", 9), "id/sign.ts": code("sign", 9)}, "[id]; id/login.ts"},
}

func TestThinEvidenceWritesNothing(t *testing.T) {
	for _, c := range thinEvidence {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			s := newShop(t, "Never edit `auth/`.\n\nRead `auth/"+c.file+"`.\n")
			for name, content := range c.before {
				s.Write(name, content)
			}
			s.Commit("Add")
			for name := range maps.Keys(c.before) {
				s.replace(name)
			}
			for name, content := range c.after {
				s.Write(name, content)
			}
			s.Git("add", "-A")
			staged := fixesOrCandidates(s.check())
			s.Commit("Change")
			if committed := fixesOrCandidates(s.check()); staged != c.want || committed != c.want {
				t.Errorf("got %q when staged and %q when committed, want %q", staged, committed, c.want)
			}
		})
	}
}

func fixesOrCandidates(result Result) string {
	var all []string
	for _, f := range result.Findings {
		if f.Replacement != "" {
			all = append(all, f.Replacement)
		} else {
			all = append(all, fmt.Sprint(f.Candidates))
		}
	}
	return strings.Join(all, "; ")
}

func TestFolderMergedIntoItsParentWidensNoGlob(t *testing.T) {
	s := newShop(t, "Never edit `src/gen/` or `src/gen/*.ts`.\n")
	s.Write("src/gen/api.ts", code("api", 9))
	s.Write(".claude/rules/gen.md", "---\npaths: [src/gen/**]\n---\n")
	s.Commit("Add")
	s.move("src/gen/api.ts", "src/api.ts")
	if got := fixesOrCandidates(s.check()); got != "[src]; [src]; [src]" {
		t.Errorf("got %q", got)
	}
}

func TestStockFileCopiedToANewPackageEarlier(t *testing.T) {
	s := newShop(t, "Read `mail/tsconfig.json`.\n")
	s.Write("mail/tsconfig.json", settings)
	s.Commit("Add")
	s.Write("pay/tsconfig.json", settings)
	s.Commit("Copy")
	s.replace("mail/tsconfig.json")
	if got := fixesOrCandidates(s.check()); got != "[pay/tsconfig.json]" {
		t.Errorf("got %q", got)
	}
}

func TestStockFileMovedOnItsOwn(t *testing.T) {
	s := newShop(t, "Read `mail/tsconfig.json`.\n")
	s.Write("mail/tsconfig.json", settings)
	s.Commit("Add")
	s.move("mail/tsconfig.json", "config/tsconfig.json")
	if got := fixesOrCandidates(s.check()); got != "config/tsconfig.json" {
		t.Errorf("got %q", got)
	}
}

func TestARewrittenFileFollowsItsSibling(t *testing.T) {
	for siblingGoesTo, want := range map[string]string{"tools": "tools/build-shop.sh", "other": ""} {
		s := newShop(t, "Run `scripts/build-shop.sh`.\n")
		s.Write("scripts/build-shop.sh", code("build", 20))
		s.Write("scripts/lint-shop.sh", code("lint", 20))
		s.Write("scripts/stays.sh", code("stays", 20))
		s.Commit("Add scripts")
		s.Git("rm", "-q", "scripts/build-shop.sh")
		s.Write("tools/build-shop.sh", "exec make \"$@\"\n")
		s.move("scripts/lint-shop.sh", siblingGoesTo+"/lint-shop.sh")
		s.Commit("Move them")
		if got := s.check().Findings; len(got) != 1 || got[0].Replacement != want {
			t.Errorf("with the sibling in %s: got %+v, want the replacement %q", siblingGoesTo, got, want)
		}
	}
}
