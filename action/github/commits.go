package github

import (
	"encoding/json"
	"net/http"
	"net/url"
	"slices"
	"strconv"
)

// TreeChange is one path that a new tree has, or lacks, unlike its base.
type TreeChange struct {
	Path    string          `json:"path"`
	Mode    string          `json:"mode"`
	Type    string          `json:"type"`
	ID      json.RawMessage `json:"sha,omitempty"`     // null deletes the path
	Content string          `json:"content,omitempty"` // UTF-8 text, in place of an id
}

// NewTreeChange sets a path to a blob that GitHub has, or to a submodule's commit. With no id, it deletes the path.
func NewTreeChange(path, mode, id string) TreeChange {
	change := TreeChange{Path: path, Mode: mode, Type: "blob", ID: json.RawMessage("null")}
	if mode == "160000" { // a submodule
		change.Type = "commit"
	}
	if id != "" {
		change.ID = json.RawMessage(strconv.Quote(id))
	}
	return change
}

// The bodies of the writes to a repository's git database.
type (
	// NewBlob is a file's content.
	NewBlob struct {
		Content  []byte `json:"content"`
		Encoding string `json:"encoding"`
	}
	// NewTree is a tree, as changes to another.
	NewTree struct {
		Base    string       `json:"base_tree"`
		Changes []TreeChange `json:"tree"`
	}
	// NewCommit names no author or committer, since GitHub would then not sign it.
	NewCommit struct {
		Message string   `json:"message"`
		Tree    string   `json:"tree"`
		Parents []string `json:"parents"`
	}
	// RefUpdate creates the named ref or, with no name, moves one forward.
	RefUpdate struct {
		Ref    string `json:"ref,omitempty"`
		Commit string `json:"sha"`
	}
)

// Stored is a git object that GitHub has made. Only a commit has a verification.
type Stored struct {
	ID           string `json:"sha"`
	Verification struct {
		Verified bool `json:"verified"`
	} `json:"verification"`
}

// CreateBlob stores any content, and returns its id.
func (c *Client) CreateBlob(content string) (string, error) {
	blob, err := write[Stored](c, http.MethodPost, "/git/blobs", NewBlob{[]byte(content), "base64"})
	return blob.ID, err
}

// CreateTree stores a tree, and returns its id.
func (c *Client) CreateTree(base string, changes []TreeChange) (string, error) {
	tree, err := write[Stored](c, http.MethodPost, "/git/trees", NewTree{base, changes})
	return tree.ID, err
}

// CreateCommit stores a commit by the token's owner. GitHub signs it if that is an App, as the job's token is.
func (c *Client) CreateCommit(message, tree string, parents []string) (Stored, error) {
	return write[Stored](c, http.MethodPost, "/git/commits", NewCommit{message, tree, parents})
}

// CreateBranch makes a branch at a commit. It fails if the branch exists.
func (c *Client) CreateBranch(branch, commit string) error {
	_, err := write[struct{}](c, http.MethodPost, "/git/refs", RefUpdate{"refs/heads/" + branch, commit})
	return err
}

// MoveBranch moves a branch forward. It fails unless the commit descends from the branch's tip.
func (c *Client) MoveBranch(branch, commit string) error {
	_, err := write[struct{}](c, http.MethodPatch, "/git/refs/heads/"+escapePath(branch), RefUpdate{Commit: commit})
	return err
}

// Rule is one that a ruleset puts on a branch.
type Rule struct {
	Type string `json:"type"`
}

// RequiresSignatures reports whether a ruleset lets only signed commits onto a branch.
func (c *Client) RequiresSignatures(branch string) (bool, error) {
	rules, err := list[Rule](c, "/rules/branches/"+escapePath(branch))
	return slices.Contains(rules, Rule{"required_signatures"}), err
}

func escapePath(path string) string { return (&url.URL{Path: path}).EscapedPath() }
