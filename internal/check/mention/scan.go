package mention

import (
	"slices"
	"strings"
	"time"

	"ctxjournal/internal/agents"
	"ctxjournal/internal/dates"
	"ctxjournal/internal/markdown"
	"ctxjournal/internal/text"
)

// Limits on one document, far above any real one.
const (
	mostMentions = 10_000
	deepest      = 64 // of a diagram
)

// scanner finds the mentions and commands of one document, carrying along what its headings and lists say.
type scanner struct {
	*File
	sections [7]context // by heading level
	level    int
	items    []context // by list depth; the first is the section's own text
	skipNext bool      // an ignore comment stands alone above the next block

	in      *Passage
	near    *FolderList
	imports []markdown.Import // not yet reached
}

// context is what a heading or a list item hands down to the text under it.
type context struct {
	near      *FolderList
	lead      markdown.Span
	heading   markdown.Span
	dated     bool // as in Passage
	story     bool // as in Passage
	changelog bool // as in Passage
	past      bool // it is what the journal wrote of the past: a revert, or the summary
	log       bool // it heads a changelog, whose entries are its lists, its tables and its sections for a version or a date
}

var (
	ignoreComment    = text.Pattern(`(?i)^<!--\s*ctxjournal:?\s*ignore\b`)
	changelogHeading = text.Pattern(`(?i)^[^\pL]*(change ?log|(recent|latest) (\w+ )?(changes|updates|fixes)( applied| made)?|(version|revision|change|update|release) history|release notes)[^\pL]*(\(.*)?$|变更记录|更新日志|变更日志|変更履歴|更新履歴|변경 이력`)
)

// Scan finds the mentions and commands in a context file.
func Scan(content string, kind agents.Kind) *File {
	d := &File{Content: content, Kind: kind}
	matter := agents.ParseFrontMatter(d.Content)
	d.Malformed = matter.Malformed
	s := &scanner{File: d, items: []context{{}}, in: &Passage{}, imports: markdown.ParsedImports.Find(d.Content)}
	if d.Kind == agents.Rule || d.Kind == agents.Skill {
		d.AlwaysApplies = matter.AlwaysApplies()
		for _, glob := range matter.Globs {
			d.Globs = append(d.Globs, &Mention{file: d, Span: markdown.Span{Start: glob.Start, End: glob.End}, Form: AsScope, Path: glob.Pattern, Pattern: true, Passage: s.in})
		}
	}
	for leaf := range markdown.LeavesAsMeant(d.Content, max(matter.End, markdown.BodyStart(d.Content))) {
		s.leaf(leaf)
		if len(d.Mentions) > mostMentions {
			break
		}
	}
	d.Crowded = len(d.Mentions) > mostMentions || len(d.Commands) > mostMentions
	d.Mentions, d.Commands = d.Mentions[:min(len(d.Mentions), mostMentions)], d.Commands[:min(len(d.Commands), mostMentions)]
	return d
}

// NestsTooDeep reports whether a line opens more quotations and lists than any writer does. Each costs the parser far more than its byte.
func NestsTooDeep(content string) bool {
	for line := range strings.Lines(content) {
		marks := line[:len(line)-len(strings.TrimLeft(line, ">-*+ \t"))]
		if len(marks) > 4*deepest && strings.Count(marks, ">")+len(strings.Fields(marks)) > 4*deepest {
			return true
		}
	}
	return false
}

// leaf scans one block of text.
func (s *scanner) leaf(leaf markdown.Leaf) {
	around := s.enter(leaf)
	skip := s.skipNext || around.past
	s.near, s.skipNext = around.near, false
	begin := func(span markdown.Span) {
		s.in = &Passage{Span: span, Lead: around.lead, Heading: around.heading, Dated: around.dated, Story: around.story, Changelog: around.changelog,
			Code: leaf.Kind == markdown.Code, language: leaf.Language}
	}
	switch first := leaf.Lines[0].In(s.Content); {
	case skip:
		s.Skipped = append(s.Skipped, Skipped{slices.Clone(leaf.Lines), around.past})
	case leaf.Kind == markdown.Code:
		begin(leaf.Span())
		s.code(leaf)
		return
	case isDiagram(s.Content, leaf.Lines):
		begin(leaf.Span())
		s.diagram(leaf.Lines)
	case strings.HasPrefix(first, "|"):
		for _, row := range leaf.Lines {
			begin(row)
			s.in.Header, s.in.Changelog = leaf.Lines[0], around.changelog || around.log
			s.near, s.in.Dated = around.near, around.dated || startsWithDate(row.In(s.Content))
			s.inline(row)
		}
		return
	default:
		begin(leaf.Span())
		s.inline(leaf.Span())
	}
	around.near = s.near
	switch leaf.Kind {
	case markdown.Heading:
		s.sections[s.level] = *around
	case markdown.Paragraph:
		around.lead = leaf.Span()
	}
}

// enter returns the context of a leaf, opening a new one for a heading or a list item.
func (s *scanner) enter(leaf markdown.Leaf) *context {
	if leaf.Kind == markdown.Heading {
		return s.enterSection(leaf)
	}
	keep := leaf.Depth + 1
	if leaf.Opens {
		keep--
	}
	for s.items = s.items[:min(keep, len(s.items))]; len(s.items) <= leaf.Depth; {
		s.items = append(s.items, s.items[len(s.items)-1])
	}
	item := &s.items[leaf.Depth]
	if words := leaf.Lines[0].In(s.Content); leaf.Opens {
		isDated := startsWithDate(words) || s.Kind == agents.Memory && hasDate(words)
		isRevert := s.Kind == agents.Memory && tellsOfRevert(words)
		item.dated, item.past = item.dated || isDated, item.past || isRevert
		item.changelog = item.changelog || item.log
	}
	return item
}

// enterSection opens the context of a heading, which starts as that of the heading above it.
func (s *scanner) enterSection(heading markdown.Leaf) *context {
	for level := s.level + 1; level < heading.Level; level++ {
		s.sections[level] = s.sections[s.level]
	}
	section := s.sections[heading.Level-1]
	section.heading = heading.Span()
	words, isTitle := heading.Lines[0].In(s.Content), heading.Level == 1
	if s.Kind == agents.Memory {
		section.dated = section.dated || !isTitle && hasDate(words)
		section.past = section.past || words == "Earlier"
	} else {
		opensStory := s.Kind.IsForOneTask() && !isTitle && tellsStory(words)
		section.dated = section.dated || startsWithDate(words) || isHistoryHeading(words)
		section.changelog = section.changelog || section.log && text.HasDigit(words)
		section.story = section.story || opensStory
		section.log = isChangelogHeading(words)
		s.Recounts = s.Recounts || section.story
	}
	s.level, s.items = heading.Level, append(s.items[:0], section)
	return &s.items[0]
}

// isHistoryHeading reports whether a heading is the one word History. That may be a log or a feature, so its text is treated as dated.
func isHistoryHeading(heading string) bool {
	return strings.EqualFold(strings.TrimFunc(heading, func(c rune) bool { return !text.IsLetter(c) }), "history")
}

func isChangelogHeading(heading string) bool {
	mayMatch := text.ContainsAny(strings.ToLower(heading), "change", "update", "fixes", "history", "release", "更", "이력") // quicker than the pattern
	return mayMatch && changelogHeading().MatchString(heading)
}

var storyHeading = text.Pattern(`^[^\pL]*(?:failed attempts?|(?:attempt|bug|incident) #?\d|files? (?:changed|modified|touched)|(?:changed|modified) files|post-?mortem|worked example|results(?:$| [&a]))`)

// tellsStory reports whether a heading opens an account of one piece of work: what was tried, and what that changed.
func tellsStory(heading string) bool {
	heading = strings.ToLower(heading)
	return text.ContainsAny(heading, "attempt", "bug", "incident", "file", "mortem", "worked", "results") && storyHeading().MatchString(heading)
}

// tellsOfRevert reports whether a bullet is a revert's entry, which opens with a date once it is folded.
func tellsOfRevert(words string) bool {
	if day, rest, found := strings.Cut(words, ": "); found && len(day) == len(time.DateOnly) && hasDate(day) {
		words = rest
	}
	return text.HasPrefix(words, "Reverted ", "Reapplied ")
}

func hasDate(words string) bool {
	_, found := dates.Find(words)
	return found
}

func startsWithDate(words string) bool {
	words = strings.TrimLeft(words, "|*_[( ")
	return len(words) >= 8 && strings.HasPrefix(words, "20") && hasDate(words[:min(len(words), 16)])
}

// ignore takes note of an ignore comment: it covers its own line or, standing alone, the next block.
func (s *scanner) ignore(comment markdown.Span) {
	if !ignoreComment().MatchString(comment.In(s.Content)) {
		return
	}
	if s.IsIgnored(markdown.Span{Start: comment.End, End: comment.End}) {
		return
	}
	line := LineAround(s.Content, comment)
	s.ignored = append(s.ignored, line)
	s.skipNext = strings.TrimSpace(line.In(s.Content)) == comment.In(s.Content)
}

// LineAround widens a span to whole lines, without the last one's end.
func LineAround(content string, span markdown.Span) markdown.Span {
	rest, _, _ := strings.Cut(content[span.End:], "\n")
	return markdown.Span{Start: strings.LastIndexByte(content[:span.Start], '\n') + 1, End: span.End + len(strings.TrimSuffix(rest, "\r"))}
}
