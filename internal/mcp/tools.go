package mcp

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"ctxjournal/internal/app"
	"ctxjournal/internal/report"
)

// addTools lists the tools. An agent pays for these words in every session, so keep them few.
func addTools(s server) {
	addTool(s, sdk.Tool{
		Name:        "recall",
		Description: "Search the project's lessons, decisions and reverts, old ones too. Read-only.",
		Annotations: &sdk.ToolAnnotations{ReadOnlyHint: true},
	}, recall)
	addTool(s, sdk.Tool{
		Name:        "remember",
		Description: "Save a lasting lesson that the code does not show. It lands with the next commit.",
		Annotations: &sdk.ToolAnnotations{DestructiveHint: new(false), IdempotentHint: true},
	}, remember)
	addTool(s, sdk.Tool{
		Name:        "review",
		Description: "List entries that may no longer be true, with evidence. Read-only.",
		Annotations: &sdk.ToolAnnotations{ReadOnlyHint: true},
	}, review)
	addTool(s, sdk.Tool{
		Name:        "retire",
		Description: "End entries that are no longer true. The log keeps their text.",
		Annotations: &sdk.ToolAnnotations{IdempotentHint: true},
	}, retire)
	addTool(s, sdk.Tool{
		Name:        "check",
		Description: "Find stale paths and commands in AGENTS.md and similar files. Read-only.",
		Annotations: &sdk.ToolAnnotations{ReadOnlyHint: true},
	}, check)
}

// The most items in one answer, which goes whole into the agent's context.
const (
	maxHits     = 10
	maxFindings = 20
)

type recallArguments struct {
	Query   string `json:"query" jsonschema:"Words, an error message, a path or an id"`
	History bool   `json:"history,omitempty" jsonschema:"Search commit messages too"`
}

func recall(w *app.Workspace, a recallArguments) ([]string, error) {
	o := app.RecallOptions{Terms: termsOf(a.Query), History: a.History, Limit: maxHits}
	result, err := w.Recall(o)
	if err != nil {
		return nil, err
	}
	lines := result.Lines()
	if result.Unshown() > 0 {
		lines = append(lines, fmt.Sprintf("%d more; add words to narrow the search", result.Unshown()))
	}
	if verdict := result.Verdict(o, `"history": true`); verdict != "" {
		lines = append(lines, verdict)
	}
	return lines, nil
}

// termsOf splits a short query as a shell would, so that "src/auth skew" searches within a folder.
// A longer one is a question or an error message, and a file that it names must not narrow the search.
func termsOf(query string) []string {
	const fewWords = 3
	if terms := strings.Fields(query); len(terms) <= fewWords {
		return terms
	}
	return []string{query}
}

type rememberArguments struct {
	Text     string   `json:"text" jsonschema:"The lesson and its reason, in one sentence"`
	Paths    []string `json:"paths,omitempty" jsonschema:"Files or folders it is about"`
	Replaces []string `json:"replaces,omitempty" jsonschema:"Ids of entries it supersedes"`
	Until    string   `json:"until,omitempty" jsonschema:"Last day, YYYY-MM-DD"`
	Pin      bool     `json:"pin,omitempty" jsonschema:"Never prune it"`
	Decision bool     `json:"decision,omitempty" jsonschema:"Write a decision record"`
}

func remember(w *app.Workspace, a rememberArguments) ([]string, error) {
	result, err := w.Remember(app.RememberOptions{Text: a.Text, Paths: a.Paths, Replaces: a.Replaces, Until: a.Until, Pin: a.Pin, Decision: a.Decision})
	if err != nil {
		return nil, err
	}
	return slices.Concat(result.Done, result.Notes), nil
}

func review(w *app.Workspace, _ struct{}) (lines []string, err error) {
	result, err := w.Review(app.ReviewOptions{})
	if err != nil {
		return nil, err
	}
	for _, e := range result.Entries[:min(len(result.Entries), maxFindings)] {
		lines = append(lines, e.Lines()...)
	}
	lines = append(lines, result.Verdict())
	return slices.Concat(lines, noteOfRest(len(result.Entries), "review"), result.Notes), nil
}

type retireArguments struct {
	IDs []string `json:"ids" jsonschema:"From recall or review"`
}

func retire(w *app.Workspace, a retireArguments) ([]string, error) {
	if len(a.IDs) == 0 {
		return nil, errors.New("give the id of an entry to retire; recall and review show the ids")
	}
	result, err := w.Retire(app.EntryOptions{IDs: a.IDs})
	if err != nil {
		return nil, err
	}
	return result.Done, nil
}

func check(w *app.Workspace, _ struct{}) ([]string, error) {
	result, err := w.Check(app.CheckOptions{})
	if err != nil {
		return nil, err
	}
	var out strings.Builder
	err = report.WriteText(&out, result.Findings[:min(len(result.Findings), maxFindings)], false)
	out.WriteString(result.Verdict())
	lines := slices.Concat([]string{out.String()}, noteOfRest(len(result.Findings), "check"), result.Notes)
	for _, passed := range result.PassedOver {
		lines = append(lines, passed.Describe(maxFindings))
	}
	return lines, err
}

// noteOfRest says how to see the findings that an answer leaves out, if there are any.
func noteOfRest(count int, command string) []string {
	if count <= maxFindings {
		return nil
	}
	return []string{fmt.Sprintf("The first %d are shown; `ctxjournal %s` lists all.", maxFindings, command)}
}
