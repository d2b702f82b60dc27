package action

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"testing"

	"ctxjournal/action/github/githubtest"
)

// gitFiles reads every file of the checkout's git directory.
func (s *step) gitFiles() map[string]string {
	contents := map[string]string{}
	s.hub.check(filepath.WalkDir(filepath.Join(s.dir, ".git"), func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := os.ReadFile(name)
		contents[name] = string(content)
		return err
	}))
	return contents
}

// Each run merges main into the journal branch, pairs a revert and follows a rename, so it needs old trees and old content.
func TestEveryKindOfCheckout(t *testing.T) {
	t.Parallel()
	for name, options := range map[string][]string{
		"shallow":          {"--depth=1"},
		"full":             nil,
		"blobless":         {"--filter=blob:none"},
		"treeless":         {"--filter=tree:0"},
		"shallow treeless": {"--filter=tree:0", "--depth=1"},
	} {
		t.Run(name, func(t *testing.T) {
			h := routedHub(t)
			h.pushDirectly("Cache sessions\n\nMemory: Undone.")
			victim := h.Git("rev-parse", "HEAD")
			h.onPush().run("mode=pull-request")
			h.Git("revert", "--no-edit", victim)
			h.publish()
			h.merge(h.openRename(), squashBlank)

			s, temp := h.onPush(), t.TempDir()
			h.check(os.RemoveAll(s.dir))
			h.Git(append([]string{"clone", "-q", "--branch=main", h.url, s.dir}, options...)...)
			s.env = append(s.env, "RUNNER_TEMP="+temp, "GIT_CONFIG_COUNT=1", "GIT_CONFIG_KEY_0=safe.bareRepository", "GIT_CONFIG_VALUE_0=explicit")
			before := s.gitFiles()
			s.run("fix=true")
			h.remembers(journalBranch, `Reverted "Cache sessions".`, "Use uv.", "Described.", "Read `llm/README.md` first.")
			h.holds(h.onRemote("show", journalBranch+":AGENTS.md"), "llm/README.md")
			if !maps.Equal(s.gitFiles(), before) {
				t.Error("the job's repository was changed")
			}
			if left, err := os.ReadDir(temp); len(left) > 0 || err != nil {
				t.Errorf("left %v behind, %v", left, err)
			}
		})
	}
}

func TestCheckoutOfAnotherUser(t *testing.T) {
	h := newHub(t)
	h.pushDirectly("A\n\nMemory: A.")
	s, server := h.onPush(), h.serveGit()
	s.git("remote", "set-url", "origin", server.URL+"/demo.git")
	s.env = append(s.env, "GITHUB_SERVER_URL="+server.URL, "GIT_TEST_ASSUME_DIFFERENT_OWNER=1")
	s.run()
	h.remembers("main", "A.")
}

func TestCheckoutsOwnWayToTheRemote(t *testing.T) {
	h := newHub(t)
	h.pushDirectly("A\n\nMemory: A.")
	s, server := h.onPush(), h.serveGit()
	credentials := filepath.Join(t.TempDir(), "credentials")
	s.git("config", "--file", credentials, "http."+server.URL+"/.extraheader", "AUTHORIZATION: basic "+basicAuth(githubtest.Token))
	s.git("config", "includeIf.gitdir:"+s.git("rev-parse", "--absolute-git-dir")+".path", credentials)
	s.git("remote", "set-url", "origin", server.URL+"/demo.git")
	s.run()
	h.remembers("main", "A.")

	h.pushDirectly("B\n\nMemory: B.")
	s = h.onPush()
	relative, err := filepath.Rel(s.dir, h.remote)
	h.check(err)
	s.git("remote", "set-url", "origin", relative)
	s.run()
	h.remembers("main", "A.", "B.")
}
