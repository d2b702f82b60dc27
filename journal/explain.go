package journal

// Explain gives a revert the reason that its commit lacks, such as one from its pull request.
func (s *Statement) Explain(reason string) {
	if s.Kind == Revert && s.Revert.Reason == "" && reason != "" {
		s.Revert.Reason = reason
		s.Text, s.Unlisted = revertText(s.Revert), false
	}
}
