package githubtest

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"ctxjournal/action/github"
)

// Remote is the bare repository behind the server's calls on git objects.
type Remote struct {
	Dir   string
	Env   []string // for git
	Owner string   // the address of the token's owner. Only an App's commits are signed.
}

// signature is the header of a signed commit. Nothing verifies it.
const signature = "gpgsig -----BEGIN PGP SIGNATURE-----\n \n stand-in\n -----END PGP SIGNATURE-----\n"

func (r Remote) git(input string, args ...string) (string, error) {
	cmd := exec.Command("git", append([]string{"--git-dir", r.Dir}, args...)...)
	var stderr bytes.Buffer
	cmd.Env = append(slices.Clip(r.Env), "GIT_INDEX_FILE="+filepath.Join(r.Dir, "api-index"))
	cmd.Stdin, cmd.Stderr = strings.NewReader(input), &stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s%w", &stderr, err)
	}
	return strings.TrimSpace(string(out)), nil
}

func (s *Server) gitRoutes(mux *http.ServeMux) {
	store(mux, "POST /git/blobs", func(_ *http.Request, blob github.NewBlob) (github.Stored, error) {
		id, err := s.Remote.git(string(blob.Content), "hash-object", "-w", "--stdin")
		return github.Stored{ID: id}, err
	})
	store(mux, "POST /git/trees", func(_ *http.Request, tree github.NewTree) (github.Stored, error) { return s.Remote.tree(tree) })
	store(mux, "POST /git/commits", func(_ *http.Request, commit github.NewCommit) (github.Stored, error) { return s.Remote.commit(commit) })
	store(mux, "POST /git/refs", func(_ *http.Request, update github.RefUpdate) (github.Stored, error) {
		return s.Remote.move(update.Ref, update.Commit, false)
	})
	store(mux, "PATCH /git/refs/{ref...}", func(r *http.Request, update github.RefUpdate) (github.Stored, error) {
		return s.Remote.move("refs/"+r.PathValue("ref"), update.Commit, true)
	})
	mux.HandleFunc("GET /rules/branches/main", func(w http.ResponseWriter, r *http.Request) {
		reply(w, http.StatusOK, page(s, w, r, s.Rules))
	})
}

// store adds a call that writes to the remote.
func store[Body any](mux *http.ServeMux, pattern string, write func(*http.Request, Body) (github.Stored, error)) {
	mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
		var body Body
		var stored github.Stored
		err := json.NewDecoder(r.Body).Decode(&body)
		if err == nil {
			stored, err = write(r, body)
		}
		if err != nil {
			reply(w, http.StatusUnprocessableEntity, map[string]string{"message": err.Error()})
			return
		}
		reply(w, http.StatusCreated, stored)
	})
}

func (r Remote) tree(tree github.NewTree) (stored github.Stored, err error) {
	if _, err := r.git("", "read-tree", tree.Base); err != nil {
		return stored, err
	}
	var index strings.Builder
	for _, change := range tree.Changes {
		mode, id := change.Mode, strings.Trim(string(change.ID), `"`)
		switch id {
		case "null":
			mode, id = "0", strings.Repeat("0", len(tree.Base))
		case "":
			if id, err = r.git(change.Content, "hash-object", "-w", "--stdin"); err != nil {
				return stored, err
			}
		}
		fmt.Fprintf(&index, "%s %s\t%s\x00", mode, id, change.Path)
	}
	if _, err := r.git(index.String(), "update-index", "-z", "--index-info"); err != nil {
		return stored, err
	}
	stored.ID, err = r.git("", "write-tree")
	return stored, err
}

func (r Remote) commit(commit github.NewCommit) (stored github.Stored, err error) {
	when, err := r.git("", "log", "-1", "--format=%ct +0000", commit.Parents[0])
	if err != nil {
		return stored, err
	}
	owner := cmp.Or(r.Owner, "7+journal[bot]@users.noreply.github.example")
	header := "tree " + commit.Tree + "\nparent " + strings.Join(commit.Parents, "\nparent ") +
		"\nauthor Owner <" + owner + "> " + when + "\ncommitter GitHub <noreply@github.example> " + when + "\n"
	if strings.Contains(owner, "[bot]@") {
		header += signature
		stored.Verification.Verified = true
	}
	stored.ID, err = r.git(header+"\n"+commit.Message, "hash-object", "-w", "-t", "commit", "--stdin")
	return stored, err
}

// move pushes the remote to itself, so that its hooks have their say as branch protection does.
func (r Remote) move(ref, commit string, exists bool) (github.Stored, error) {
	if _, err := r.git("", "show-ref", "--verify", ref); (err == nil) != exists {
		return github.Stored{}, cmp.Or(err, os.ErrExist)
	}
	_, err := r.git("", "push", r.Dir, commit+":"+ref)
	return github.Stored{}, err
}
