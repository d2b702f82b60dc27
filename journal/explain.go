package journal

import "ctxjournal/internal/trailer"

// Explain gives a revert the reason that its commit lacks, such as one from its pull request.
func (s *Statement) Explain(reason string) {
	if s.Kind == Revert && s.Revert.Reason == "" && reason != "" {
		s.Revert.Reason = reason
		s.Text, s.Unlisted = revertText(s.Revert), false
	}
}

// Repeats reports whether the statement says what a trailer does.
func (s *Statement) Repeats(t trailer.Trailer) bool {
	for _, other := range statementsOf(trailer.Body{Trailers: []trailer.Trailer{t}}, nil, nil) {
		if other.Kind == s.Kind && other.Pinned == s.Pinned && normalise(other.Text+other.Replaces) == normalise(s.Text+s.Replaces) {
			return true
		}
	}
	return false
}
