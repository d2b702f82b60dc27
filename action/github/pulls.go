package github

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"
)

// Pull is a pull request, as the API and event payloads give it.
type Pull struct {
	Number      int        `json:"number"`
	URL         string     `json:"html_url"`
	State       string     `json:"state"`
	Title       string     `json:"title"`
	Body        string     `json:"body"`
	CreatedAt   time.Time  `json:"created_at"`
	MergedAt    *time.Time `json:"merged_at"`
	MergeCommit string     `json:"merge_commit_sha"` // of a rebase, the last commit; unless merged, a trial merge
	Author      User       `json:"user"`
	Role        Role       `json:"author_association"`
	Head        End        `json:"head"`
	Base        End        `json:"base"`
}

// End is the head or the base of a pull request.
type End struct {
	Branch string      `json:"ref"`
	Commit string      `json:"sha"`
	Repo   *Repository `json:"repo"` // nil for a deleted fork
}

// Repository is what the Action uses of one.
type Repository struct {
	Name          string `json:"full_name"`
	DefaultBranch string `json:"default_branch"`
	SquashMessage string `json:"squash_merge_commit_message,omitempty"` // COMMIT_MESSAGES, PR_BODY or BLANK; hidden from some tokens
}

// FromFork reports whether the pull request's author may lack write access.
func (p *Pull) FromFork() bool {
	return p.Head.Repo == nil || p.Base.Repo == nil || !strings.EqualFold(p.Head.Repo.Name, p.Base.Repo.Name)
}

// Commit is one of a pull request's commits.
type Commit struct {
	ID     string `json:"sha"`
	Detail struct {
		Message   string `json:"message"`
		Author    Ident  `json:"author"`
		Committer Ident  `json:"committer"`
	} `json:"commit"`
	Account *User `json:"author"` // the one that has the author's address, if any
}

// Ident is a commit's author or committer, as git records them.
type Ident struct {
	Email string    `json:"email"`
	When  time.Time `json:"date"`
}

// User is a person or an App.
type User struct {
	Login string `json:"login"`
	Type  string `json:"type"`
}

// Role is what an author is to the repository.
type Role string

// IsInsider reports whether the author is shown to belong to the project. One whose membership is private is not.
func (r Role) IsInsider() bool { return r == "OWNER" || r == "MEMBER" || r == "COLLABORATOR" }

// Access is what a user may do in the repository.
type Access struct {
	Permission string `json:"permission"` // admin, write, read or none
}

// draft is the body of a new pull request, or of a comment.
type draft struct {
	Title string `json:"title,omitempty"`
	Head  string `json:"head,omitempty"`
	Base  string `json:"base,omitempty"`
	Body  string `json:"body"`
}

// Settings reads the repository, once.
func (c *Client) Settings() (Repository, error) {
	if c.settings == nil {
		c.settings = sync.OnceValues(func() (Repository, error) { return get[Repository](c, "") })
	}
	return c.settings()
}

// Pull reads one pull request.
func (c *Client) Pull(number string) (Pull, error) {
	pull, err := get[Pull](c, "/pulls/"+number)
	if err == nil {
		err = c.findMergeCommit(&pull)
	}
	return pull, err
}

// OpenedByInsider reports whether a pull request's author belongs to the project, or may push to the repository.
func (c *Client) OpenedByInsider(pull *Pull) (bool, error) {
	if pull.Role == "" || pull.Role.IsInsider() {
		return true, nil
	}
	return c.canPush(pull.Author)
}

// AuthorCanPush reports whether a commit's author is known to GitHub, and may push to the repository.
func (c *Client) AuthorCanPush(commit string) (bool, error) {
	found, err := get[Commit](c, "/commits/"+commit)
	if err != nil && !IsUnknown(err) {
		return false, err
	}
	if found.Account == nil || found.Account.Login == "" {
		return false, nil
	}
	return c.canPush(*found.Account)
}

func (c *Client) canPush(user User) (bool, error) {
	if can, known := c.writers[user.Login]; known || user.Login == "" { // a deleted account has no name
		return can, nil
	}
	access, err := get[Access](c, "/collaborators/"+url.PathEscape(user.Login)+"/permission")
	if err != nil && !IsInaccessible(err) {
		return false, err
	}
	if c.writers == nil {
		c.writers = map[string]bool{}
	}
	c.writers[user.Login] = access.Permission == "admin" || access.Permission == "write"
	return c.writers[user.Login], nil
}

// PullsOf lists the pull requests that hold a commit. Just after a merge, the list may still be empty.
func (c *Client) PullsOf(commit string) ([]Pull, error) {
	pulls, err := list[Pull](c, "/commits/"+commit+"/pulls")
	for i := 0; i < len(pulls) && err == nil; i++ {
		err = c.findMergeCommit(&pulls[i])
	}
	return pulls, err
}

// LatestPull returns the open pull request from one of the repository's own branches, else the newest, else nil.
func (c *Client) LatestPull(head, base string) (*Pull, error) {
	owner, _, _ := strings.Cut(c.Repository, "/")
	query := url.Values{"state": {"all"}, "head": {owner + ":" + head}, "base": {base}}
	pulls, err := get[[]Pull](c, "/pulls?"+query.Encode())
	pulls = slices.DeleteFunc(pulls, func(p Pull) bool { return p.FromFork() })
	if len(pulls) == 0 {
		return nil, err
	}
	latest := &pulls[max(0, slices.IndexFunc(pulls, func(p Pull) bool { return p.State == "open" }))]
	return latest, c.findMergeCommit(latest)
}

// listedCommits is where GitHub cuts off the list of a pull request's commits.
const listedCommits = 250

// Commits lists a pull request's commits, oldest first.
func (c *Client) Commits(pull *Pull) ([]Commit, error) {
	listed, err := list[Commit](c, fmt.Sprintf("/pulls/%d/commits", pull.Number))
	if len(listed) < listedCommits {
		return listed, err
	}
	compared, err := pages[struct{ Commits []Commit }](c, "/compare/"+pull.Base.Commit+"..."+pull.Head.Commit)
	var commits []Commit
	for _, page := range compared {
		commits = append(commits, page.Commits...)
	}
	return commits, err
}

// OpenPull creates a pull request.
func (c *Client) OpenPull(head, base, title, body string) (Pull, error) {
	return write[Pull](c, http.MethodPost, "/pulls", draft{Title: title, Head: head, Base: base, Body: body})
}

// CompareURL is the web page on which a person can open a pull request.
func (c *Client) CompareURL(base, head string) string {
	return c.ServerURL + escapePath("/"+c.Repository+"/compare/"+base+"..."+head) + "?expand=1"
}
