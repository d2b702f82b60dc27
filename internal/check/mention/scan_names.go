package mention

import (
	"strings"

	"ctxjournal/internal/agents"
	"ctxjournal/internal/codename"
	"ctxjournal/internal/markdown"
)

// names takes the functions, types and settings in a code span. Memory entries come from commit messages,
// where few people mark code, so there it takes those in plain words too.
func (s *scanner) names(piece markdown.Piece) {
	isStruckOut := strings.HasSuffix(s.Content[:piece.Start], "~~`")
	if isStruckOut || piece.Kind != markdown.CodeSpan && s.Kind != agents.Memory {
		return
	}
	for _, span := range codename.InPiece(s.Content, piece) {
		m := &Mention{file: s.File, Span: span, Whole: piece.Span, Form: AsCode, Path: span.In(s.Content), Passage: s.in}
		if piece.Kind == markdown.Words {
			m.Whole = markdown.Span{Start: span.Start, End: len(s.Content) - len(strings.TrimPrefix(s.Content[span.End:], "()"))}
		}
		if len(s.Names) < mostMentions {
			s.Names = append(s.Names, m)
		}
	}
}
