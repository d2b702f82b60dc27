package revert

import (
	"slices"
	"strings"

	"ctxjournal/internal/text"
)

var (
	typeAndScope = text.Pattern(`^\w+(?:\([^)]*\))?!?:? `)
	takesAway    = text.Pattern(`(?i)\b(?:revert|undo|roll ?back|remov|drop|delet|disabl)`)
	aboutVersion = text.Pattern(`(?i)\d\.\d|\b(?:bump|upgrade|downgrade|deps)\b`)
)

// Title is the telling words of a subject, by which the same work is known when it is tried again.
type Title struct {
	words     []string
	takesAway bool
}

// TitleOf reads a subject, less its type, its scope and its pull request.
func TitleOf(subject string) Title {
	subject = titleOf(subject)
	if prefix := typeAndScope().FindString(subject); strings.ContainsAny(prefix, "(:") {
		subject = subject[len(prefix):]
	}
	words := stems(subject)
	slices.Sort(words)
	return Title{slices.Compact(words), takesAway().MatchString(subject)}
}

// IsLike reports whether two titles share three quarters of their words, and neither undoes what the other does.
func (t Title) IsLike(other Title) bool {
	shared := 0
	for _, word := range t.words {
		if slices.Contains(other.words, word) {
			shared++
		}
	}
	return shared > 1 && 4*shared >= 3*max(len(t.words), len(other.words)) && t.takesAway == other.takesAway
}

// MayBeLike is a quick test. When it is false, the subject's title is not like this one.
func (t Title) MayBeLike(subject string) bool {
	subject, found := strings.ToLower(subject), 0
	for _, word := range t.words {
		if strings.Contains(subject, word) {
			found++
		}
	}
	return found > 1 && 4*found >= 3*len(t.words)
}

// IsAboutVersion reports whether what was undone is, by its subject, a change of some version.
func (r *Revert) IsAboutVersion() bool { return aboutVersion().MatchString(r.Subject) }

// IsUnnamed reports whether nothing but a commit's id is known of what was undone.
func (r *Revert) IsUnnamed() bool {
	id, isID := strings.CutPrefix(r.Subject, "commit ")
	return r.Subject == "" || isID && hexID().FindString(id) == id
}
