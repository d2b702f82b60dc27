package statement

import (
	"slices"
	"strings"

	"ctxjournal/internal/text"
	"ctxjournal/journal/eventlog"
)

// OtherAuthor returns who wrote a statement, if that may be someone other than the user.
func (h *History) OtherAuthor(c *Commit, s *Statement) (author string, isOther bool) {
	authors := []string{c.Author}
	if s.SquashedSubject != "" {
		for _, match := range squashedAuthor().FindAllStringSubmatch(c.Message, -1) {
			authors = append(authors, match[1])
		}
	}
	for _, source := range h.Copied {
		if strings.Contains(PlainMessage(source), eventlog.Normalise(s.Text+s.Replaces)) {
			authors = append(authors, source.Author)
		}
	}
	i := slices.IndexFunc(authors, func(author string) bool { return !strings.EqualFold(author, h.User) })
	if h.User == "" || i < 0 {
		return "", false
	}
	return text.Clean(authors[i]), true
}

// squashedAuthor finds the authors that `git merge --squash` lists.
var squashedAuthor = text.Pattern(`(?m)^Author: .*<(.*)>\s*$`)
