package statement

import (
	"slices"
	"strings"

	"ctxjournal/internal/revert"
	"ctxjournal/internal/secret"
	"ctxjournal/internal/text"
	"ctxjournal/internal/trailer"
	"ctxjournal/journal/eventlog"
)

// Statement is one trailer, or the fact of a revert.
type Statement struct {
	Kind     eventlog.Kind // of the entry that it makes; "" when it makes none
	Text     string        // of that entry
	Pinned   bool
	Unlisted bool   // for the log only: it gets no bullet
	Replaces string // the id or words of Memory-Replaces
	Revert   *revert.Revert
	Prose    string // of its commit, for a decision's record

	Until        string // the entry's last day
	UntilWarning string // why its Memory-Until gives none
	ByOutsider   bool   // its author may not end other people's entries

	Key     string // the source key of the events that it causes
	Written string // Text as it would be with its credential, or "" if it had none; so its key is the same to every version

	Siblings        []*Statement // all that its own commit states, which in a squash is only part of the message
	SquashedSubject string       // for a commit inside a squash, the SubjectHash of that commit
	Within          []*Statement // what it reverts inside that squash
}

// statementsOf turns one message into statements. earlier holds those of the commits before it in the same squash.
func statementsOf(body trailer.Body, reverted *revert.Revert, earlier [][]*Statement) []*Statement {
	var statements []*Statement
	silent := slices.ContainsFunc(body.Trailers, func(t trailer.Trailer) bool { return t.Kind == trailer.None })
	if reverted != nil {
		s := &Statement{Kind: eventlog.Revert, Text: RevertText(reverted), Revert: reverted}
		s.Unlisted = !reverted.HasReason() && (reverted.Reapply || len(reverted.Within) > 0)
		if silent {
			s.Kind, s.Text = "", ""
		}
		for _, i := range reverted.Within {
			s.Within = append(s.Within, earlier[i]...)
		}
		s.SetUntil(body.UntilFor(-1))
		statements = append(statements, s)
	}
	for i, t := range body.Trailers {
		var s *Statement
		switch t.Kind {
		case trailer.Memory, trailer.Pinned:
			s = &Statement{Kind: eventlog.Memory, Text: trailerText(t, t.Text), Pinned: t.Kind == trailer.Pinned, Written: trailerText(t, t.Unredacted)}
		case trailer.Decision:
			s = &Statement{Kind: eventlog.Decision, Text: t.Text, Unlisted: silent, Prose: body.Prose, Written: t.Unredacted}
		case trailer.Replaces:
			s = &Statement{Replaces: t.Text, Written: t.Unredacted}
		case trailer.Until, trailer.None:
			continue
		}
		s.SetUntil(body.UntilFor(i))
		statements = append(statements, s)
	}
	for _, s := range statements {
		s.Siblings = statements
	}
	return statements
}

// SetUntil gives the statement's entry the last day of a Memory-Until, if one was found and it has none yet.
func (s *Statement) SetUntil(until trailer.Trailer, found bool) {
	if found && s.Kind != "" && s.Until == "" {
		s.Until, s.UntilWarning = until.LastDay()
	}
}

// shareUntil gives the commits inside a squash the last day that its own message names for them.
func shareUntil(bodies []trailer.Body, perBody [][]*Statement) {
	own := len(bodies) - 1
	for _, s := range slices.Concat(perBody[:own]...) {
		s.SetUntil(bodies[own].SharedUntil())
	}
}

// trailerText keeps a team's own key, since `Ruled-out: Redis` means nothing without it.
func trailerText(t trailer.Trailer, words string) string {
	if t.Extra && words != "" {
		return t.Key + ": " + words
	}
	return words
}

// RevertText is the text of a revert's entry.
func RevertText(r *revert.Revert) string {
	words := "Reverted"
	if r.Reapply {
		words = "Reapplied"
	}
	if subject := secret.Redact(text.Clean(r.Subject)); subject != "" {
		words += ` "` + subject + `"`
	} else {
		words += " an earlier change"
	}
	if reason := secret.Redact(text.Clean(r.Reason)); reason != "" {
		return words + ": " + reason
	}
	return words + "."
}

// SplitRevert takes a revert's bullet apart into what was undone and why.
func SplitRevert(words string) (subject, reason string) {
	_, rest, _ := strings.Cut(words, " ")
	if subject, reason, found := strings.Cut(rest, `": `); found {
		return strings.TrimPrefix(subject, `"`), reason
	}
	if quoted := strings.TrimSuffix(rest, "."); strings.HasPrefix(quoted, `"`) && strings.HasSuffix(quoted, `"`) {
		return strings.Trim(quoted, `"`), ""
	}
	subject, reason, _ = strings.Cut(rest, ": ")
	return subject, reason
}

// GivesReason reports whether a revert's entry says why it was made.
func GivesReason(words string) bool {
	subject, reason := SplitRevert(words)
	return reason != "" && revert.Explains(reason, subject)
}

// Explain gives a revert the reason that its commit lacks, such as one from its pull request.
func (s *Statement) Explain(reason string) {
	if s.Kind == eventlog.Revert && !s.Revert.HasReason() && revert.Explains(reason, s.Revert.Subject) {
		s.Revert.Reason = reason
		s.Text, s.Unlisted = RevertText(s.Revert), false
	}
}

// Repeats reports whether the statement says what a trailer does.
func (s *Statement) Repeats(t trailer.Trailer) bool {
	for _, other := range statementsOf(trailer.Body{Trailers: []trailer.Trailer{t}}, nil, nil) {
		if other.Kind == s.Kind && other.Pinned == s.Pinned && eventlog.Normalise(other.Text+other.Replaces) == eventlog.Normalise(s.Text+s.Replaces) {
			return true
		}
	}
	return false
}

// SaysTheSame reports whether another statement has the same words and last day, and the same body for a record.
func (s *Statement) SaysTheSame(other *Statement) bool {
	sameWords := other.Text == s.Text && other.Replaces == s.Replaces
	sameLifetime := other.Pinned == s.Pinned && other.Until == s.Until
	return sameWords && sameLifetime && other.Prose == s.Prose
}
