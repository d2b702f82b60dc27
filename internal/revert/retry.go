package revert

import (
	"slices"
	"strings"

	"ctxjournal/internal/git"
	"ctxjournal/internal/text"
)

var (
	typeAndScope = text.Pattern(`^\w+(?:\([^)]*\))?!?:? `)
	takesAway    = text.Pattern(`(?i)\b(?:revert|undo|roll ?back|remov|drop|delet|disabl)`)
	housekeeping = text.Pattern(`(?i)\b(?:accidental(?:ly)?|mistakenly|unintentionally|by (?:mistake|accident)) (?:\w+ )?(?:merged|pushed|committed|included)|` +
		`\b(?:merged|pushed|committed|included) (?:\w+ ){0,3}by (?:mistake|accident)|\b(?:wrong|on this) branch\b|\b(?:lands?|merges?) separately|\bseparate (?:PR|pull request)`)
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

// IsLike reports whether two titles share enough of their words, and neither undoes what the other does.
func (t Title) IsLike(other Title) bool {
	shared := 0
	for _, word := range t.words {
		if slices.Contains(other.words, word) {
			shared++
		}
	}
	return isEnough(shared, max(len(t.words), len(other.words))) && t.takesAway == other.takesAway
}

// MayBeLike is a quick test of a subject in lower case. When it is false, its title is not like this one.
func (t Title) MayBeLike(subject string) bool {
	atBest := len(t.words)
	for _, word := range t.words {
		if !isEnough(atBest, len(t.words)) {
			break
		}
		if !strings.Contains(subject, word) {
			atBest--
		}
	}
	return isEnough(atBest, len(t.words))
}

// isEnough reports whether so many shared words tell a title: over half, and three unless it has only two.
func isEnough(shared, all int) bool { return shared > 1 && shared >= min(3, all) && 2*shared > all }

// Citations lists the ways in which a later message may name a revert or what it undid: by pull request, or by id.
func (r *Revert) Citations(own *git.Commit) []string {
	var names []string
	for _, c := range append([]*git.Commit{own}, r.Undoes...) {
		names = append(names, git.Short(c.ID))
		if number := PullOf(c.Subject()); number != "" {
			names = append(names, "#"+number, "/pull/"+number)
		}
	}
	return names
}

// Cites reports whether a message has one of the citations, and not just a longer number that starts like it.
func Cites(message string, citations []string) bool {
	return slices.ContainsFunc(citations, func(name string) bool {
		_, after, found := strings.Cut(message, name)
		isID := text.IsAlphanumeric(name[0])
		numberGoesOn := after != "" && text.IsDigit(after[0])
		return found && (isID || !numberGoesOn)
	})
}

// IsHousekeeping reports whether the reason is about where or when the change was merged, and not about the change.
func (r *Revert) IsHousekeeping() bool { return housekeeping().MatchString(r.Reason) }

// IsAboutVersion reports whether what was undone is, by its subject, a change of some version.
func (r *Revert) IsAboutVersion() bool { return aboutVersion().MatchString(r.Subject) }

// IsUnnamed reports whether nothing but a commit's id is known of what was undone.
func (r *Revert) IsUnnamed() bool {
	id, isID := strings.CutPrefix(r.Subject, "commit ")
	return r.Subject == "" || isID && hexID().FindString(id) == id
}
