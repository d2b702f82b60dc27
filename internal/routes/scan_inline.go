package routes

import (
	"net/url"
	"strings"

	"ctxjournal/internal/history"
	"ctxjournal/internal/markdown"
)

func (s *scanner) inline(span markdown.Span) {
	for _, piece := range markdown.Pieces(s.content, span) {
		switch piece.Kind {
		case markdown.Words:
			s.prose(piece.Span)
		case markdown.CodeSpan:
			s.codeSpan(piece.Span)
		case markdown.Link:
			s.link(piece)
		case markdown.Comment:
			s.ignore(piece.Span)
		}
	}
}

// prose takes the imports in plain text, and the words between them.
func (s *scanner) prose(span markdown.Span) {
	for len(s.imports) > 0 && s.imports[0].Start < span.End {
		found := s.imports[0]
		if s.imports = s.imports[1:]; found.Start <= span.Start || found.End > span.End {
			continue
		}
		s.words(markdown.Span{Start: span.Start, End: found.Start - 1}, asWord)
		name := markdown.Span{Start: found.Start, End: found.Start + pathEnd(s.content[found.Start:found.End])}
		if m := s.mention(name, asImport); m != nil && found.Path[0] != '/' {
			m.path = markdown.Unescape(strings.ReplaceAll(m.In(s.content), `\ `, " "))
			s.add(m)
		}
		span.Start = found.End
	}
	s.words(span, asWord)
}

func (s *scanner) words(span markdown.Span, as form) {
	for word := range wordsIn(s.content, span) {
		if strings.HasPrefix(s.content[word.Start:], "~~") {
			continue // struck out
		}
		s.add(s.word(word, as))
	}
}

// word reads one word as a path, or gives nil.
func (s *scanner) word(word markdown.Span, as form) *mention {
	span := trim(s.content, word)
	if name := span.In(s.content); !strings.Contains(name, "/") && !hasExtension(name) && !strings.ContainsFunc(name, isUnspaced) {
		return nil
	}
	return s.mention(span, as)
}

// mention makes one of a trimmed span, or gives nil if that cannot be a path in the repository.
// Of a path with a placeholder it takes the folders before it.
func (s *scanner) mention(span markdown.Span, as form) *mention {
	name := span.In(s.content)
	if at := placeholderAt(name); at >= 0 {
		name = name[:strings.LastIndexByte(name[:at], '/')+1]
		span.End, as = span.Start+len(name), asPrefix
	}
	if strings.Trim(name, "./*@") == "" || name[0] == '~' || name[0] == '-' || strings.HasPrefix(name, "@/") || strings.Contains(name, "//") {
		return nil
	}
	m := &mention{Span: span, form: as, path: name, near: s.near, in: s.in, pattern: strings.ContainsAny(name, "*{")}
	if dir, _ := splitGlob(name); m.pattern && dir == "." && as != asLeaf {
		return nil // *.test.ts is about a kind of file, not a place
	}
	if strings.Contains(name, `\`) {
		if m.path = markdown.Unescape(name); as != asWord && !strings.Contains(name, "/") {
			m.path = strings.ReplaceAll(name, `\`, "/")
		}
	}
	if name[0] == '@' {
		m.form = asSample
		m.also(s.mention(markdown.Span{Start: span.Start + 1, End: span.End}, asSample))
	}
	if as == asWord {
		for _, reading := range unspacedReadings(s.content, span) {
			if reading != span {
				m.also(s.mention(reading, asSample))
			}
		}
	}
	return m
}

func (m *mention) also(inner *mention) {
	if inner != nil {
		m.inner = append(m.inner, inner)
	}
}

// add keeps a mention, and lets the text after it count from there if it may be a folder.
func (s *scanner) add(m *mention) {
	if m == nil || len(s.mentions) > mostMentions {
		return
	}
	s.mentions = append(s.mentions, m)
	if m.enters || !m.pattern && !s.in.code && (m.isFolder() || m.form != asWord && strings.Contains(m.path, "/") && !hasExtension(m.path)) {
		s.near = &scope{m, s.near}
	}
}

// collect returns the mentions that find adds, in place of keeping them.
func (s *scanner) collect(find func()) []*mention {
	kept, near := s.mentions, s.near
	s.mentions = nil
	find()
	found := s.mentions
	s.mentions, s.near = kept, near
	return found
}

func (s *scanner) codeSpan(span markdown.Span) {
	span = trimSpace(s.content, span)
	code := span.In(s.content)
	if strings.HasSuffix(s.content[:span.Start], "~~`") {
		return
	}
	if !strings.ContainsAny(code, " \t\r\n\"'|;=") && (!strings.Contains(code, ",") || strings.Contains(code, "{")) {
		name := trim(s.content, span)
		if m := s.mention(name, asCode); m != nil && (strings.ContainsAny(m.path, "/.") || isBareFileName(m.path)) {
			m.quoted = true
			s.add(m)
		}
		return
	}
	words := s.collect(func() { s.shell(span) })
	if !strings.ContainsAny(code, "\t\r\n\"|;=&") && (hasExtension(code) || strings.HasSuffix(code, "/") || strings.Contains(code, ":")) {
		if whole := s.mention(trim(s.content, span), asSample); whole != nil && strings.Contains(whole.path, " ") && whole.End > span.End-16 {
			whole.quoted, whole.inner = true, words
			s.add(whole)
			return
		}
	}
	s.mentions = append(s.mentions, words...)
}

// isBareFileName reports whether a word with no dot or slash is still a file's name, as Makefile and LICENSE are.
func isBareFileName(word string) bool {
	switch word {
	case "LICENSE", "CODEOWNERS", "README", "NOTICE", "justfile", "BUILD", "WORKSPACE":
		return true
	}
	return len(word) > 4 && word[0] >= 'A' && word[0] <= 'Z' && strings.HasSuffix(word, "file")
}

func (s *scanner) link(piece markdown.Piece) {
	span := piece.Span
	if strings.HasPrefix(span.In(s.content), "mdc:") {
		span.Start += len("mdc:")
	}
	name, fragment, hasAnchor := strings.Cut(span.In(s.content), "#")
	name, _, _ = strings.Cut(name, "?")
	m := &mention{Span: markdown.Span{Start: span.Start, End: span.Start + len(name)}, form: asLink, label: piece.Label, near: s.near, in: s.in}
	if before, after, found := strings.Cut(name, ":"); found {
		if !hasExtension(before) || !strings.Contains(before, "/") && !isMarkdown(before) || strings.HasPrefix(after, "//") {
			return // a URL
		}
		name, m.End = before, m.Start+len(before)
	}
	if hasAnchor {
		m.anchor = markdown.Span{Start: span.End - len(fragment), End: span.End}
	}
	m.path, m.quoted = decode(markdown.Unescape(name)), s.content[piece.Start-1] == '<' || strings.Contains(name, " ")
	if placeholderAt(strings.ReplaceAll(m.path, "%", "")) >= 0 || strings.ContainsAny(m.path, "*{\"|\\") || strings.HasPrefix(name, "//") || strings.HasPrefix(name, "~") || len(name) > longestPath {
		return
	}
	if !strings.Contains(piece.Label.In(s.content), "](") {
		m.inner = s.collect(func() { s.label(piece.Label, m.path) })
	}
	s.add(m)
}

// label reads a link's text. One that repeats a path with spaces is that path, not several words.
func (s *scanner) label(span markdown.Span, target string) {
	if words := span.In(s.content); strings.Contains(words, " ") && history.HasTail(target, words) {
		if m := s.mention(span, asSample); m != nil {
			m.quoted = true
			s.add(m)
		}
		return
	}
	s.inline(span)
}

func decode(s string) string {
	if decoded, err := url.PathUnescape(s); err == nil {
		return decoded
	}
	return s
}

func trimSpace(source string, span markdown.Span) markdown.Span {
	s := strings.TrimLeft(span.In(source), " \t\r\n")
	span.Start = span.End - len(s)
	span.End = span.Start + len(strings.TrimRight(s, " \t\r\n"))
	return span
}
