package agents

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"ctxjournal/internal/markdown"
)

// loader builds one Context.
type loader struct {
	*Model
	*Context

	// What the agent's settings may change.
	layers   []layer
	top      string      // the project's
	notes    string      // the folder of the agent's private notes
	excludes []string    // globs of absolute paths
	listed   []candidate // files that the settings name

	importsApproved func() bool // the user lets the project import files from outside the start folder

	seen    map[string]bool // by real path
	skipped map[string]bool

	imported, importedBytes int
	overflowed              bool
}

// Load returns all that an agent loads when started in dir, a folder of the work tree.
func (m *Model) Load(agent *Agent, dir string) *Context { return m.load(agent, dir, true) }

// Start is Load without the files that load later.
func (m *Model) Start(agent *Agent, dir string) *Context { return m.load(agent, dir, false) }

func (m *Model) load(agent *Agent, dir string, later bool) *Context {
	l := &loader{
		Model: m, Context: &Context{Agent: agent, Dir: dir, ChainBytes: agent.chainBytes},
		layers: agent.layers, top: ".", seen: map[string]bool{}, skipped: map[string]bool{},
	}
	if agent.configure != nil {
		agent.configure(l)
	}
	var candidates []candidate
	for _, in := range l.layers {
		if later || in.in != belowStart {
			candidates = append(candidates, l.gather(in, later)...)
		}
	}
	candidates = append(candidates, l.listed...)
	if agent.sortsRulesByName {
		candidates = l.byName(candidates)
	}
	for _, when := range []When{AtStart, OnDemand} {
		for _, c := range candidates {
			if c.when == when && (later || when == AtStart) {
				l.add(c)
			}
		}
	}
	l.dropSkipsOfLoadedFiles()
	return l.Context
}

// dropSkipsOfLoadedFiles forgets that a file failed to load one way if it loads another way.
func (l *loader) dropSkipsOfLoadedFiles() {
	if len(l.Skips) == 0 {
		return
	}
	loaded := map[string]bool{}
	for file := range l.All() {
		loaded[file.Real] = true
	}
	l.Skips = slices.DeleteFunc(l.Skips, func(skip Skip) bool {
		mayComeAnotherWay := slices.Contains([]Fault{Shadowed, TooDeep, Unapproved, Repeated}, skip.Fault)
		return mayComeAnotherWay && loaded[l.read(skip.Path).resolved]
	})
}

// add loads a candidate and its imports.
func (l *loader) add(c candidate) {
	file := &File{Path: c.path, When: c.when, Via: c.via, Note: c.note, isUsers: !c.in.isInRepository()}
	doc := l.open(file, !c.fromRepo, Skip{})
	if l.Agent.imports.placed == afterThePath {
		clear(l.seen)
	}
	isChained := l.Agent.chainBytes > 0 && c.via != ViaSkill // it counts against one limit, and may load twice
	if doc == nil || l.seen[doc.resolved] && !isChained {
		return
	}
	isLinkedRule := c.via == ViaRule && file.Real != file.Path
	if isLinkedRule && l.awaitsApproval(file) {
		l.skip(Skip{Path: file.Path}, Unapproved, l.approvalAdvice())
		return
	}
	l.seen[doc.resolved] = true
	if c.timingOf != nil && !c.keepsFrontMatter {
		matter := doc.frontMatter()
		file.body = matter.End
		if c.via == ViaSkill {
			l.SkillTokens += estimateTokens(matter.Value("name") + " " + matter.Value("description"))
		}
	}
	l.fill(file, doc, c.via != ViaSkill)
	if c.in == topToStart && isChained {
		l.spendChain(file, doc)
	} else if kept := c.limit.fits(file.Text); kept < len(file.Text) {
		file.cut(doc, kept, c.limit.String())
	}
	if !c.noImports {
		l.expand(file, nil)
	}
	if original := l.originalOf(file, c.source); original != nil {
		l.skip(Skip{Path: file.Path, By: original.Path}, Repeated, "has the same text as "+original.Path)
		return
	}
	l.Files = append(l.Files, file)
}

// originalOf returns the loaded file of which the agent takes this one for a copy, or nil.
func (l *loader) originalOf(file *File, src source) *File {
	if src.isCopyOf == nil || file.When != AtStart || file.Unopened {
		return nil
	}
	haveSameText := func(a, b *File) bool { return a.Text == b.Text }
	for _, earlier := range l.Files {
		if src.isCopyOf(earlier) && haveSameText(earlier, file) && slices.EqualFunc(earlier.Imports, file.Imports, haveSameText) {
			return earlier
		}
	}
	return nil
}

// open reads a file. It returns nil, having recorded why in a copy of skip, if the agent does not get it.
func (l *loader) open(file *File, mayLeave bool, skip Skip) *document {
	doc := newDocument(file.Path, errOutside)
	if mayLeave || !Outside(file.Path) {
		doc = l.read(file.Path)
	}
	file.Real, skip.Path = doc.resolved, file.Path
	switch {
	case file.Via != ViaManaged && l.excluded(file.Path):
		skip.Fault, skip.Reason = Excluded, "claudeMdExcludes matches it"
	case errors.Is(doc.err, errOutside):
		file.Unopened, file.Note = true, errOutside.Error()
		return doc
	case doc.absent():
		skip.Fault, skip.Reason = Missing, "no such file"
	case errors.Is(doc.err, errTooLarge):
		skip.Fault, skip.Reason = TooLarge, doc.err.Error()
	case doc.err != nil:
		skip.Fault, skip.Reason = Unreadable, doc.err.Error()
	default:
		return doc
	}
	l.skip(skip, skip.Fault, skip.Reason)
	return nil
}

// fill sets a file's text as the agent gets it.
func (l *loader) fill(file *File, doc *document, strip bool) {
	form := textForm{file.body, strip && l.Agent.stripsComments}
	if _, known := doc.texts[form]; !known {
		content := doc.content[file.body:]
		if form.stripped {
			content = markdown.WithoutComments(content)
		}
		doc.texts[form] = sizedText{content, Measure(content)}
	}
	file.Text, file.Size = doc.texts[form].text, doc.texts[form].size
	if !utf8.ValidString(file.Text) {
		file.Note = "not UTF-8, so the agent gets it garbled"
	}
}

// spendChain takes a file's bytes from what the project's files may have together. A blank file costs nothing.
func (l *loader) spendChain(file *File, doc *document) {
	if strings.TrimSpace(file.Text) == "" {
		return
	}
	left := max(l.ChainBytes-l.ChainUsed, 0)
	l.ChainUsed += len(file.Text)
	if len(file.Text) > left {
		file.cut(doc, left, fmt.Sprintf("%d bytes for the project's files together", l.ChainBytes))
	}
}

func (f *File) cut(doc *document, kept int, limit string) {
	if strings.TrimSpace(f.Text[kept:]) == "" {
		return
	}
	lost := Measure(f.Text[kept:])
	offset := len(doc.content) - lost.Bytes
	f.Cut = &Cut{Line: lineAt(doc.content, offset), LostBytes: lost.Bytes, Limit: limit, offset: offset}
	f.Text = f.Text[:kept]
	f.Size = Measure(f.Text)
}

func (l limit) String() string {
	if l.characters > 0 {
		return fmt.Sprintf("%d characters", l.characters)
	}
	return fmt.Sprintf("%d lines or %d bytes", l.lines, l.bytes)
}
