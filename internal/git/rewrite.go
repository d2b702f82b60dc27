package git

import (
	"cmp"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"ctxjournal/internal/files"
)

// WriteTree stores the tree of a commit with edits made, and returns its id. It needs no index or work tree.
func (r *Repo) WriteTree(commit string, edits []files.Edit) (string, error) {
	p := newPack(commit)
	tree, err := r.At(commit).edited(p, ".", edits)
	if err != nil {
		return "", err
	}
	return tree, r.store(p)
}

// Rewrite stores a commit that is the given one with edits made and with these parents, and
// returns its id. All else stays byte for byte. A signed commit is signed again by the same key,
// or refused. No ref moves.
func (r *Repo) Rewrite(commit string, parents []string, edits []files.Edit) (string, error) {
	object, err := r.Object(commit)
	if err != nil {
		return "", err
	}
	p := newPack(commit)
	tree, err := r.At(commit).edited(p, ".", edits)
	if err != nil {
		return "", err
	}
	raw := parseRawCommit(object.Data)
	raw.tree, raw.parents = tree, parents
	if !raw.signed {
		return p.add(packCommit, raw.unsigned()), r.store(p)
	}
	if err := r.store(p); err != nil {
		return "", err
	}
	return r.signLike(commit, raw)
}

// edited adds to the pack one folder with the edits below it made. It returns "" for a subfolder that ends up empty.
func (s *Snapshot) edited(p *pack, dir string, edits []files.Edit) (string, error) {
	entries, err := s.tree(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", err
	}
	entries = slices.Clone(entries)
	below := map[string][]files.Edit{}
	for _, edit := range edits {
		name, rest, deeper := strings.Cut(edit.Path, "/")
		switch {
		case deeper:
			edit.Path = rest
			below[name] = append(below[name], edit)
		case edit.Delete:
			entries = setEntry(entries, treeEntry{name: name})
		default:
			blob, err := s.storedForm(path.Join(dir, name), edit.After)
			if err != nil {
				return "", err
			}
			entries = setEntry(entries, treeEntry{ModeFile, name, p.add(packBlob, blob)})
		}
	}
	for name, edits := range below {
		id, err := s.edited(p, path.Join(dir, name), edits)
		if err != nil {
			return "", err
		}
		entries = setEntry(entries, treeEntry{modeTree, name, id})
	}
	if len(entries) == 0 && dir != "." {
		return "", nil
	}
	return p.add(packTree, formatTree(entries)), nil
}

// setEntry adds or replaces an entry, which keeps its mode. One with no id is removed.
func setEntry(entries []treeEntry, entry treeEntry) []treeEntry {
	i := slices.IndexFunc(entries, func(other treeEntry) bool { return other.name == entry.name })
	switch {
	case i >= 0 && entry.id == "":
		return slices.Delete(entries, i, i+1)
	case i >= 0:
		entries[i].id = entry.id
	case entry.id != "":
		entries = append(entries, entry)
	}
	return entries
}

func formatTree(entries []treeEntry) string {
	sortName := func(e treeEntry) string {
		if e.mode == modeTree {
			return e.name + "/"
		}
		return e.name
	}
	slices.SortFunc(entries, func(a, b treeEntry) int { return cmp.Compare(sortName(a), sortName(b)) })
	var tree []byte
	for _, e := range entries {
		tree, _ = hex.AppendDecode(fmt.Appendf(tree, "%s %s\x00", e.mode, e.name), []byte(e.id)) // ids are hex
	}
	return string(tree)
}

// signLike has git sign raw, and checks that the result has the original's key and differs in nothing else.
func (r *Repo) signLike(original string, raw rawCommit) (string, error) {
	args := []string{"-c", "i18n.commitEncoding=" + cmp.Or(raw.header("encoding"), "UTF-8"), "commit-tree", "-S", raw.tree}
	for _, parent := range raw.parents {
		args = append(args, "-p", parent)
	}
	cmd := r.command(args...)
	cmd.Stdin = strings.NewReader(raw.message)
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
