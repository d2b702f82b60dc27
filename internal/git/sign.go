package git

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
)

// rawCommit is a commit object, taken apart only as far as rewriting needs.
type rawCommit struct {
	tree    string
	parents []string
	headers string // the others, as they stand, less the signature
	message string
	signed  bool
}

func parseRawCommit(data string) rawCommit {
	var raw rawCommit
	header, message, _ := strings.Cut(data, "\n\n")
	raw.message = message
	key := ""
	for _, line := range lines(header) {
		name, value, _ := strings.Cut(line, " ")
		switch key = cmp.Or(name, key); key { // a line that starts with a space continues its header
		case "tree":
			raw.tree = value
		case "parent":
			raw.parents = append(raw.parents, value)
		case "gpgsig", "gpgsig-sha256":
			raw.signed = true
		default:
			raw.headers += line + "\n"
		}
	}
	return raw
}

func (c rawCommit) unsigned() string {
	header := "tree " + c.tree + "\n"
	for _, parent := range c.parents {
		header += "parent " + parent + "\n"
	}
	return header + c.headers + "\n" + c.message
}

func (c rawCommit) header(name string) string {
	_, rest, _ := strings.Cut("\n"+c.headers, "\n"+name+" ")
	value, _, _ := strings.Cut(rest, "\n")
	return value
}

// signLike has git sign raw, and checks that the result has the original's key and differs in nothing else.
func (r *Repo) signLike(original string, raw rawCommit) (string, error) {
	args := []string{"-c", "i18n.commitEncoding=" + cmp.Or(raw.header("encoding"), "UTF-8"), "commit-tree", "-S", raw.tree}
	for _, parent := range raw.parents {
		args = append(args, "-p", parent)
	}
	cmd := r.command(args...)
	cmd.Stdin, cmd.Env = strings.NewReader(raw.message), slices.Clip(cmd.Env)
	for _, role := range []string{"AUTHOR", "COMMITTER"} {
		who := parseIdent(raw.header(strings.ToLower(role)))
		cmd.Env = append(cmd.Env, "GIT_"+role+"_NAME="+who.name, "GIT_"+role+"_EMAIL="+who.email, "GIT_"+role+"_DATE=@"+who.date)
	}
	out, err := output(cmd)
	if err != nil {
		return "", fmt.Errorf("the commit could not be signed again: %w", err)
	}
	signed, err := r.Object(strings.TrimSpace(out))
	if err != nil {
		return "", err
	}
	if parseRawCommit(signed.Data).unsigned() != raw.unsigned() {
		return "", errors.New("signing the commit again would change its headers")
	}
	keys, err := r.run("-c", "gpg.ssh.allowedSignersFile="+os.DevNull, "log", "--no-walk=unsorted", "--format=%GK", original, signed.ID)
	if err != nil {
		return "", err
	}
	if both := lines(keys); len(both) != 2 || both[0] != both[1] {
		return "", errors.New("the commit was signed with a key other than user.signingKey")
	}
	return signed.ID, nil
}
