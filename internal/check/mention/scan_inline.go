package mention

import (
	"net/url"
	"strings"

	"ctxjournal/internal/markdown"
	"ctxjournal/internal/pathhistory"
	"ctxjournal/internal/text"
)

// inline scans the text of a paragraph, a heading or a row.
func (s *scanner) inline(span markdown.Span) {
	for _, piece := range markdown.Pieces(s.Content, span) {
		s.names(piece)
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
		s.imports = s.imports[1:]
		if found.Start <= span.Start || found.End > span.End {
			continue
		}
		s.words(markdown.Span{Start: span.Start, End: found.Start - 1}, AsWord)
		name := markdown.Span{Start: found.Start, End: found.Start + pathEnd(s.Content[found.Start:found.End])}
		if m := s.mention(name, AsImport); m != nil && found.Path[0] != '/' {
			m.Path = markdown.Unescape(strings.ReplaceAll(m.In(s.Content), `\ `, " "))
			s.add(m)
		}
		span.Start = found.End
	}
	s.words(span, AsWord)
}

func (s *scanner) words(span markdown.Span, as Form) {
	for word := range wordsIn(s.Content, span) {
		if strings.HasPrefix(s.Content[word.Start:], "~~") {
			continue // struck out
		}
		s.add(s.word(word, as))
	}
}

// word reads one word as a path, or gives nil.
func (s *scanner) word(word markdown.Span, as Form) *Mention {
	span := trim(s.Content, word)
	if name := span.In(s.Content); !strings.Contains(name, "/") && !HasExtension(name) && !strings.ContainsFunc(name, IsUnspaced) {
		return nil
	}
	return s.mention(span, as)
}

// mention makes a Mention of a trimmed span, or gives nil if that cannot be a path in the repository.
// Of a path with a placeholder it takes the folders before it.
func (s *scanner) mention(span markdown.Span, as Form) *Mention {
	name := span.In(s.Content)
	if at := PlaceholderAt(name); at >= 0 {
		name = name[:strings.LastIndexByte(name[:at], '/')+1]
		span.End, as = span.Start+len(name), AsPrefix
	}
	if strings.Trim(name, "./*@") == "" || text.HasPrefix(name, "~", "-", "@/") || strings.Contains(name, "//") {
		return nil
	}
	m := &Mention{file: s.File, Span: span, Form: as, Path: name, Near: s.near, Passage: s.in, Pattern: strings.ContainsAny(name, "*{")}
	m.Root = rootAfter(s.Content[:span.Start])
	if dir, _ := SplitGlob(name); m.Pattern && dir == "." && as != AsLeaf {
		return nil // *.test.ts is about a kind of file, not a place
	}
	if strings.Contains(name, `\`) {
		m.Path = markdown.Unescape(name)
		if as != AsWord && !strings.Contains(name, "/") {
			m.Path = strings.ReplaceAll(name, `\`, "/")
		}
	}
	if name[0] == '@' {
		m.Form = AsSample
		m.also(s.mention(markdown.Span{Start: span.Start + 1, End: span.End}, AsSample))
	}
	if as == AsWord {
		for _, reading := range unspacedReadings(s.Content, span) {
			if reading != span {
				m.also(s.mention(reading, AsSample))
			}
		}
	}
	return m
}

func (m *Mention) also(inner *Mention) {
	if inner != nil {
		m.Inner = append(m.Inner, inner)
	}
}

// add keeps a mention, and lets the text after it count from there if it may be a folder.
func (s *scanner) add(m *Mention) {
	if m == nil || len(s.Mentions) > mostMentions {
		return
	}
	s.Mentions = append(s.Mentions, m)
	if m.Enters || !s.in.Code && m.mayBeFolder() {
		s.near = &FolderList{m, s.near}
	}
}

func (m *Mention) mayBeFolder() bool {
	isPathWithoutExtension := m.Form != AsWord && strings.Contains(m.Path, "/") && !HasExtension(m.Path)
	return !m.Pattern && (m.IsFolder() || isPathWithoutExtension)
}

// collect returns the mentions that find adds, in place of keeping them.
func (s *scanner) collect(find func()) []*Mention {
	kept, near := s.Mentions, s.near
	s.Mentions = nil
	find()
	found := s.Mentions
	s.Mentions, s.near = kept, near
	return found
}

func (s *scanner) codeSpan(span markdown.Span) {
	span = trimSpace(s.Content, span)
	code := span.In(s.Content)
	if strings.HasSuffix(s.Content[:span.Start], "~~`") {
		return
	}
	if !strings.ContainsAny(code, " \t\r\n\"'|;=") && (!strings.Contains(code, ",") || strings.Contains(code, "{")) {
		name := trim(s.Content, span)
		if m := s.mention(name, AsCode); m != nil && (strings.ContainsAny(m.Path, "/.") || isBareFileName(m.Path)) {
			m.quoted = true
			s.add(m)
		}
		return
	}
	words := s.collect(func() { s.shell(span) })
	endsLikePath := HasExtension(code) || strings.HasSuffix(code, "/") || strings.Contains(code, ":")
	if endsLikePath && !strings.ContainsAny(code, "\t\r\n\"|;=&") {
		if whole := s.mention(trim(s.Content, span), AsSample); whole != nil && strings.Contains(whole.Path, " ") && whole.End > span.End-16 {
			whole.quoted, whole.Inner = true, words
			s.add(whole)
			return
		}
	}
	s.Mentions = append(s.Mentions, words...)
}

// isBareFileName reports whether a word with no dot or slash is still a file's name, as Makefile and LICENSE are.
func isBareFileName(word string) bool {
	switch word {
	case "LICENSE", "CODEOWNERS", "README", "NOTICE", "justfile", "BUILD", "WORKSPACE":
		return true
	}
	return strings.HasSuffix(word, "file") && word[0] >= 'A' && word[0] <= 'Z'
}

func (s *scanner) link(piece markdown.Piece) {
	span := piece.Span
	if strings.HasPrefix(span.In(s.Content), "mdc:") {
		span.Start += len("mdc:")
	}
	span.Start += variableAt(span.In(s.Content))
	name, fragment, hasAnchor := strings.Cut(span.In(s.Content), "#")
	name, _, _ = strings.Cut(name, "?")
	m := &Mention{file: s.File, Span: markdown.Span{Start: span.Start, End: span.Start + len(name)}, Form: AsLink, Label: piece.Label, Near: s.near, Passage: s.in}
	m.Root = rootAfter(s.Content[:span.Start])
	if before, after, found := strings.Cut(name, ":"); found {
		isFile := HasExtension(before) && (strings.Contains(before, "/") || markdown.IsFile(before)) // and a line number follows
		if !isFile || strings.HasPrefix(after, "//") {
			return // a URL
		}
		name, m.End = before, m.Start+len(before)
	}
	if hasAnchor {
		m.Anchor = markdown.Span{Start: span.End - len(fragment), End: span.End}
	}
	m.Path, m.quoted = Decode(markdown.Unescape(name)), s.Content[piece.Start-1] == '<' || strings.Contains(name, " ")
	isTemplate := PlaceholderAt(strings.ReplaceAll(m.Path, "%", "")) >= 0 || strings.ContainsAny(m.Path, "*{\"|\\")
	if isTemplate || text.HasPrefix(name, "//", "~") || len(name) > LongestPath {
		return
	}
	if !strings.Contains(piece.Label.In(s.Content), "](") {
		m.Inner = s.collect(func() { s.label(piece.Label, m.Path) })
	}
	s.add(m)
}

// label reads a link's text. One that repeats a path with spaces is that path, not several words.
func (s *scanner) label(span markdown.Span, target string) {
	if words := span.In(s.Content); strings.Contains(words, " ") && pathhistory.HasTail(target, words) {
		if m := s.mention(span, AsSample); m != nil {
			m.quoted = true
			s.add(m)
		}
		return
	}
	s.inline(span)
}

// Decode reads the percent escapes of a link's target. With a broken one, it returns s as it is.
func Decode(s string) string {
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
