package plan

import (
	"slices"
	"strings"

	"ctxjournal/action/github"
	"ctxjournal/internal/config"
	"ctxjournal/internal/git"
	"ctxjournal/internal/trailer"
	"ctxjournal/journal/statement"
)

// recoverSquash returns a change's squash commit with the messages that the squash setting dropped, or nil if none were.
func recoverSquash(api *github.Client, cfg config.Config, change *Change) (*git.Commit, error) {
	if len(change.pullCommits) == 0 {
		return nil, nil
	}
	squash := *change.last()
	isSquash := len(change.commits) == 1 && change.endsAtMerge() && !change.isRebased(&squash)
	if !isSquash {
		return nil, nil
	}
	var inner []string
	mayState := false
	for _, own := range change.pullCommits {
		commit := &git.Commit{Message: own.Detail.Message}
		if statement.MayState(commit, cfg) {
			inner, mayState = append(inner, commit.Message), true
		} else {
			inner = append(inner, commit.Subject()) // a revert may name it
		}
	}
	if !mayState {
		return nil, nil
	}
	if kept, err := keptMessages(api, cfg.Trailers, change); kept || err != nil {
		return nil, err
	}
	squash.Message = trailer.Squash(squash.Message, inner)
	return &squash, nil
}

// keptMessages reports whether a squash message holds its commits' messages, as a reviewer left them.
func keptMessages(api *github.Client, extraKeys []string, change *Change) (bool, error) {
	squash, description := change.last(), change.pull.Body
	bodies, err := trailer.Parse(squash.Message, extraKeys)
	if err != nil {
		return true, nil //nolint:nilerr // it is too large, which capturing it says
	}
	for _, own := range change.pullCommits {
		subject, _, _ := strings.Cut(own.Detail.Message, "\n")
		hasBody := slices.ContainsFunc(bodies[:len(bodies)-1], func(b trailer.Body) bool { return b.Subject == flatten(subject) })
		isListed := hasBullet(squash.Message, subject) && !hasBullet("\n"+description, subject)
		if hasBody || isListed {
			return true, nil
		}
	}
	if len(change.pullCommits) > 1 {
		return false, nil
	}
	// A single commit is not listed: its body is the squash's. With nothing of that left, only the setting tells who dropped it.
	subject, body, _ := strings.Cut(change.pullCommits[0].Detail.Message, "\n")
	switch {
	case quotes(squash.Message, body):
		return true, nil
	case !strings.HasPrefix(squash.Subject(), flatten(subject)), quotes(squash.Message, description):
		return false, nil
	case len(bodies[len(bodies)-1].Trailers) > 0: // a reviewer has reworded them
		return true, nil
	}
	settings, err := api.Settings()
	if github.IsUnknown(err) { // the setting is hidden from some tokens too, and nothing is lost by recovering
		return false, nil
	}
	return settings.SquashMessage == "COMMIT_MESSAGES", err
}

func hasBullet(message, subject string) bool {
	return strings.Contains(strings.ReplaceAll(message, "\r", "")+"\n", "\n* "+strings.TrimSpace(subject)+"\n")
}
