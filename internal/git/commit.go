package git

import (
	"cmp"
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

// FirstParent is the id of the commit's first parent, or "" if it has none.
func (c *Commit) FirstParent() string {
	if len(c.Parents) == 0 {
		return ""
	}
	return c.Parents[0]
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
	raw := parseRawCommit(object.Data)
	if raw.header("encoding") != "" { // git knows how to convert it
		converted, err := r.Log("--no-walk", object.ID)
		if err != nil {
			return nil, err
		}
		return converted[0], nil
	}
	author := parseIdent(raw.header("author"))
	return &Commit{ID: object.ID, Parents: raw.parents, Tree: raw.tree, Author: author.email, When: parseTime(author.date), Message: raw.message}, nil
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

// rawCommit is a commit object, taken apart so that it can be put together again byte for byte.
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

// unsigned is the commit as an object, without a signature.
func (c rawCommit) unsigned() string {
	header := "tree " + c.tree + "\n"
	for _, parent := range c.parents {
		header += "parent " + parent + "\n"
	}
	return header + c.headers + "\n" + c.message
}

// header returns the value of a header, or "".
func (c rawCommit) header(name string) string {
	_, rest, _ := strings.Cut("\n"+c.headers, "\n"+name+" ")
	value, _, _ := strings.Cut(rest, "\n")
	return value
}
