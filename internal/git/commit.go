package git

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"
)

// Commit is what the journal needs to know of a commit. Its text is UTF-8.
type Commit struct {
	ID      string
	Parents []string
	Tree    string
	Author  string    // e-mail address
	When    time.Time // author time, in the author's zone
	Message string
}

// Subject is the message's first paragraph on one line.
func (c *Commit) Subject() string {
	subject := ""
	for line := range strings.Lines(c.Message) {
		line = strings.TrimSpace(line)
		switch {
		case line == "" && subject != "":
			return subject
		case subject == "":
			subject = line
		default:
			subject += " " + line
		}
	}
	return subject
}

// Short abbreviates an object id for people.
func Short(id string) string { return id[:min(7, len(id))] }

// Commit reads one commit. An unknown name gives fs.ErrNotExist.
func (r *Repo) Commit(name string) (*Commit, error) {
	object, err := r.Object(name + "^{commit}")
	if err != nil {
		return nil, err
	}
	header, message, _ := strings.Cut(object.Data, "\n\n")
	commit := &Commit{ID: object.ID, Message: message}
	for _, line := range lines(header) {
		switch key, value, _ := strings.Cut(line, " "); key {
		case "tree":
			commit.Tree = value
		case "parent":
			commit.Parents = append(commit.Parents, value)
		case "author":
			author := parseIdent(value)
			commit.Author, commit.When = author.email, parseTime(author.date)
		case "encoding": // git knows how to convert it
			converted, err := r.Log("--no-walk", object.ID)
			if err != nil {
				return nil, err
			}
			return converted[0], nil
		}
	}
	return commit, nil
}

// Committer returns the e-mail address of whoever made a commit.
func (r *Repo) Committer(commit string) (string, error) {
	object, err := r.Object(commit)
	return parseIdent(parseRawCommit(object.Data).header("committer")).email, err
}

// unknownUser stands for a user whom git cannot name. It is no commit's author.
const unknownUser = "<unknown>"

// User returns the e-mail address that a new commit would have for its committer.
func (r *Repo) User() (string, error) {
	const noIdentity = 128
	out, err := r.run("var", "GIT_COMMITTER_IDENT")
	if exited(err, noIdentity) {
		return unknownUser, nil
	}
	return parseIdent(out).email, err
}

// FirstRoot returns the commit at the end of a commit's line of first parents.
func (r *Repo) FirstRoot(commit string) (string, error) {
	out, err := r.run("rev-list", "--first-parent", "--max-parents=0", commit, "--")
	return strings.TrimSpace(out), err
}

// Log lists the commits that `git rev-list` selects with these arguments.
func (r *Repo) Log(selection ...string) ([]*Commit, error) {
	var commits []*Commit
	err := r.EachCommit(func(c *Commit) bool {
		commits = append(commits, c)
		return true
	}, selection...)
	return commits, err
}

// EachCommit is Log as a stream, which ends early when visit returns false.
func (r *Repo) EachCommit(visit func(*Commit) bool, selection ...string) error {
	args := append([]string{"rev-list", "--no-commit-header", "--encoding=UTF-8", "--date=raw", "--format=%H %T %P%n%ae%n%ad%n%B%x00"}, selection...)
	cmd := r.command(args...)
	cmd.Env = append(cmd.Env[:len(cmd.Env):len(cmd.Env)], "GIT_FLUSH=0") // else one write for each commit
	return stream(cmd, func(out io.Reader) error {
		reader := bufio.NewReaderSize(out, 256<<10)
		for {
			record, err := reader.ReadString(0)
			if errors.Is(err, io.EOF) {
				return nil
			}
			if err != nil {
				return fmt.Errorf("reading git rev-list: %w", err)
			}
			if !visit(parseListed(record)) {
				return errStop
			}
		}
	})
}

func parseListed(record string) *Commit {
	ids, rest, _ := strings.Cut(strings.TrimPrefix(record[:len(record)-1], "\n"), "\n")
	author, rest, _ := strings.Cut(rest, "\n")
	date, message, _ := strings.Cut(rest, "\n")
	id, rest, _ := strings.Cut(ids, " ")
	tree, parents, _ := strings.Cut(rest, " ")
	return &Commit{ID: id, Tree: tree, Parents: strings.Fields(parents), Author: author, When: parseTime(date), Message: message}
}

// ident is the value of an author or committer header.
type ident struct{ name, email, date string }

func parseIdent(value string) ident {
	name, rest, _ := strings.Cut(value, "<")
	email, date, _ := strings.Cut(rest, ">")
	return ident{strings.TrimSpace(name), email, strings.TrimSpace(date)}
}

// parseTime reads "1776816000 +0200". Like git, it takes a malformed date for the epoch.
func parseTime(raw string) time.Time {
	stamp, zone, _ := strings.Cut(raw, " ")
	seconds, _ := strconv.ParseInt(stamp, 10, 64)
	hhmm, _ := strconv.Atoi(zone)
	return time.Unix(seconds, 0).In(time.FixedZone("", (hhmm/100*60+hhmm%100)*60))
}
