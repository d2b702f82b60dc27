package app

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"ctxjournal/internal/files"
	"ctxjournal/internal/git"
	"ctxjournal/internal/text"
	"ctxjournal/internal/trailer"
)

// lessonKeys are what other conventions and agents call a lesson in a commit message.
var lessonKeys = []string{
	"Rejected", "Ruled-out", "Ruled out", "Directive", "Constraint", "Root cause", "Root-cause",
	"Lesson", "Lessons", "Lesson learned", "Lessons learned", "Lesson-learned", "Learned", "Learning", "Learnings", "Gotcha", "Pitfall", "Caveat",
}

// suggestKeys names the lesson-like keys that recent commits use and the settings do not, and says how to capture them.
// Once the journal is committed, the team has made its choice.
func (r *initRun) suggestKeys(_ *files.Draft) ([]string, error) {
	if hasCommits, err := r.Repo.Has("HEAD"); !hasCommits || r.adopted {
		return nil, err
	}
	untaken := slices.DeleteFunc(slices.Clone(lessonKeys), func(key string) bool {
		return slices.ContainsFunc(r.Config.Trailers, func(taken string) bool { return strings.EqualFold(taken, key) })
	})
	uses := map[string]int{}
	err := r.Repo.EachCommit(func(c *git.Commit) bool {
		for _, key := range trailer.ExtraKeysIn(c.Message, untaken) {
			uses[key]++
		}
		return true
	}, "--max-count="+strconv.Itoa(recentCommits), "HEAD", "--")
	var named []string
	commands := ""
	for _, key := range untaken {
		if uses[key] > 0 {
			named = append(named, fmt.Sprintf("`%s:` (%s)", key, text.Count(uses[key], "commit", "commits")))
			commands += "\n  git config --file .ctxjournal --add journal.trailer " + text.ShellWord(key)
		}
	}
	if len(named) == 0 {
		return nil, err
	}
	return []string{"Recent history uses " + text.List(named) + ". To remember such lines too, name each key in the journal.trailer setting:" + commands}, err
}
