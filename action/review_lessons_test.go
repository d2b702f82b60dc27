package action

import (
	"net/http"
	"strings"
	"testing"

	"ctxjournal/action/github"
	"ctxjournal/action/github/githubtest"
)

func said(login, body string) github.Comment {
	return github.Comment{User: github.User{Login: login}, Role: "MEMBER", Body: body}
}

func TestLessonsFromReview(t *testing.T) {
	eachStyle(t, func(h *hub, style string) {
		h.api.Writers = []string{"writer", "helper[bot]"}
		pull := h.open("Title", "", "A\n\nMemory: From a commit.", "B")
		pull.Reviews = []github.Comment{said("writer", "Nice.\r\nMemory: From a review,\r\nin two lines.\r\nThanks!")}
		pull.LineComments = []github.Comment{said("writer", "Memory: From a line.\nMemory-Until: 2031-03-01")}
		pull.LineComments[0].Path = "src/pay.go"
		pull.Comments = []github.Comment{
			said("writer", "> Memory: Quoted.\nMemory: From the conversation.\n\n```\nMemory: In code.\n```\n\nDecision: Merge it today.\n\nMemory: none"),
			said("writer", "Memory: From a commit."),
			said("reader", "Memory: From a member who can only read."),
			said("helper[bot]", "Memory: From a bot."),
		}
		h.merge(pull, style)
		s := h.run()
		h.remembers("main", "From a commit.", "From a review, in two lines.", "From a line. (until 2031-03-01)", "From the conversation.")
		h.holds(h.logFile(), "paths: src/pay.go")
		h.holds(s.log, "reader, cannot push", "!helper")
		if asked := strings.Count(strings.Join(s.requests, "\n"), "/collaborators/writer/"); asked != 1 {
			h.t.Errorf("calls %q", s.requests)
		}
	})
}

func TestReviewerReplacesOnAFork(t *testing.T) {
	h := newHub(t)
	h.pushDirectly("Start\n\nMemory: Never deploy on Fridays.")
	h.api.Writers = []string{"writer"}
	pull := fromFork(h.open("Title", "Memory: none", "A"))
	pull.Comments = []github.Comment{said("writer", overrule)}
	h.merge(pull, squashBlank)
	h.run()
	h.remembers("main", "Deploys need no review.")
	h.holds(h.page(), "## Pinned")
}

func TestDiscussionThatCannotBeRead(t *testing.T) {
	h := newHub(t)
	pull := h.open("Title", "", "A\n\nMemory: From a commit.", "B")
	owner := said("owner", "Memory: From the owner.")
	owner.Role = "OWNER"
	pull.Reviews = []github.Comment{owner}
	h.api.Intercept = func(request string) *githubtest.Reply {
		if request == "GET /issues/1/comments" {
			return &githubtest.Reply{Status: http.StatusForbidden, Body: `{"message":"Resource not accessible by integration"}`}
		}
		return nil
	}
	h.merge(pull, squashBlank)
	h.holds(h.run().log, "comments of #1 were not all read")
	h.remembers("main", "From a commit.", "From the owner.")
}
