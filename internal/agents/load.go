package agents

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"unicode/utf8"
)

// loader builds one Context.
type loader struct {
	*Model
	*Context

	// What the agent's settings may change.
	layers   []layer
	top      string   // the project's
	notes    string   // the folder of the agent's private notes
	excludes []string // globs of absolute paths

	seen     map[string]bool // by real path
	imported int
	chainUse int
}

// candidate is a file that a source names.
type candidate struct {
	source
	path, dir string
	in        reach
	verdict
}

// Load returns all that an agent loads when started in dir, a folder of the work tree.
func (m *Model) Load(agent *Agent, dir string) *Context { return m.load(agent, dir, true) }

// Start is Load without the files that load later.
func (m *Model) Start(agent *Agent, dir string) *Context { return m.load(agent, dir, false) }

func (m *Model) load(agent *Agent, dir string, later bool) *Context {
	l := &loader{Model: m, Context: &Context{Agent: agent, Dir: dir, ChainBytes: agent.chainBytes}, layers: agent.layers, top: ".", seen: map[string]bool{}}
	if agent.configure != nil {
		agent.configure(l)
	}
	var candidates []candidate
	for _, in := range l.layers {
		if later || in.in != below {
			candidates = append(candidates, l.gather(in, later)...)
		}
	}
	if agent.namesRules {
		candidates = l.byName(candidates)
	}
	for _, when := range []When{AtStart, OnDemand} {
		for _, c := range candidates {
			if c.when == when && (later || when == AtStart) {
				l.add(c)
			}
		}
	}
	l.Skips = slices.DeleteFunc(l.Skips, func(skip Skip) bool { // it came another way
		return (skip.Fault == Shadowed || skip.Fault == TooDeep) && l.seen[l.read(skip.Path).resolved]
	})
	return l.Context
}

// gather returns a layer's files that load at some time.
func (l *loader) gather(in layer, withSkills bool) []candidate {
	var found []candidate
	dirs, via := l.folders(in)
	for _, dir := range dirs {
		for _, src := range in.sources {
			if src.via == ViaSkill && !withSkills {
				continue
			}
			if src.via == "" || via == ViaUser && src.via == ViaRule {
				src.via = via
			}
			if via == ViaProject && Outside(dir) && src.via != ViaSkill {
				src.via = ViaParent
			}
			for _, name := range l.matches(dir, src.glob) {
				if c := (candidate{source: src, path: name, dir: dir, in: in.in}); l.judge(&c) {
					found = append(found, c)
				}
			}
		}
	}
	return found
}

// judge sets a candidate's verdict, and reports whether it ever loads.
func (l *loader) judge(c *candidate) bool {
	c.when = AtStart
	if !c.fromRepo || !Outside(c.path) {
		doc := l.read(c.path)
		if errors.Is(doc.err, errFolder) || c.in == codexFolder && strings.TrimSpace(doc.content) == "" {
			return false
		}
		if by := l.hider(c); by != "" {
			l.Skips = append(l.Skips, Skip{Path: c.path, Fault: Shadowed, By: by, Reason: "hidden by " + by})
			return false
		}
		if c.timing != nil {
			matter := ParseFrontMatter(doc.content)
			if c.verdict = c.timing(matter); matter.Malformed != "" {
				c.note = "malformed front matter: " + matter.Malformed
			}
			if c.when == "" {
				fault := Excluded
				if matter.Malformed != "" {
					fault = Malformed
				}
				l.Skips = append(l.Skips, Skip{Path: c.path, Fault: fault, Reason: c.note})
				return false
			}
		}
	}
	if c.in == below {
		c.when = OnDemand
	}
	return true
}

// hider returns the file that loads in a candidate's place, or "".
func (l *loader) hider(c *candidate) string {
	dirs := []string{c.dir}
	if c.hiddenFar {
		far := l.ancestors()
		slices.Reverse(far)
		dirs = append(dirs, far...)
	}
	for _, dir := range dirs {
		for _, name := range c.hiddenBy {
			if name = l.join(dir, name); l.exists(name) && l.hides(name, c.in) {
				return name
			}
		}
	}
	return ""
}

// hides is false for what is not a file, for the user's own CLAUDE.md, and for an empty override in the user's Codex folder.
func (l *loader) hides(name string, in reach) bool {
	doc := l.read(name)
	isFile := doc.err == nil || errors.Is(doc.err, errOutside) || errors.Is(doc.err, errTooLarge)
	isUsers := l.machine.ClaudeHome != "" && name == l.join(l.machine.ClaudeHome, claudeFile)
	return isFile && !isUsers && (in != codexFolder || strings.TrimSpace(doc.content) != "")
}

// byName sorts rules by their names, and keeps the last of each name.
func (l *loader) byName(candidates []candidate) []candidate {
	name := func(c candidate) string {
		stem := strings.TrimSuffix(path.Base(c.path), path.Ext(c.path))
		switch {
		case c.via == ViaSkill:
			return c.path
		case c.glob == agentsFile:
			stem = "Workspace " + agentsFile
		case path.Base(c.glob) == agentsFile:
			stem = "Global " + agentsFile
		}
		return strings.ToLower(cmp.Or(ParseFrontMatter(l.read(c.path).content).Value("name"), stem))
	}
	last := map[string]candidate{}
	for _, c := range candidates {
		if earlier, taken := last[name(c)]; taken {
			l.Skips = append(l.Skips, Skip{Path: earlier.path, Fault: Shadowed, By: c.path, Reason: "has the same name as " + c.path})
		}
		last[name(c)] = c
	}
	var sorted []candidate
	for _, key := range slices.Sorted(maps.Keys(last)) {
		sorted = append(sorted, last[key])
	}
	return sorted
}

// add loads a candidate and its imports.
func (l *loader) add(c candidate) {
	file := &File{Path: c.path, When: c.when, Via: c.via, Note: c.note}
	doc := l.open(file, !c.fromRepo, Skip{})
	if doc == nil || l.seen[doc.resolved] && (l.Agent.chainBytes == 0 || c.via == ViaSkill) {
		return
	}
	l.seen[doc.resolved] = true
	l.Files = append(l.Files, file)
	if c.timing != nil {
		matter := ParseFrontMatter(doc.content)
		if file.body = matter.End; c.via == ViaSkill {
			l.SkillTokens += estimateTokens(matter.Value("name") + " " + matter.Value("description"))
		}
	}
	l.fill(file, doc, c.via != ViaSkill)
	if c.in == chain && l.Agent.chainBytes > 0 && c.via != ViaSkill {
		l.spendChain(file, doc)
	} else if kept := c.limit.fits(file.Text); kept < len(file.Text) {
		file.cut(doc, kept, c.limit.String())
	}
	if !c.noImports {
		l.expand(file, nil)
	}
}

// open reads a file. It returns nil, having recorded why in a copy of skip, if the agent does not get it.
func (l *loader) open(file *File, mayLeave bool, skip Skip) *document {
	doc := &document{resolved: file.Path, err: errOutside}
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
	l.Skips = append(l.Skips, skip)
	return nil
}

// fill sets a file's text as the agent gets it.
func (l *loader) fill(file *File, doc *document, strip bool) {
	if file.Text = doc.content[file.body:]; strip && l.Agent.stripsComments {
		file.Text = withoutComments(file.Text)
	}
	file.Size = Measure(file.Text)
	if !utf8.ValidString(file.Text) {
		file.Note = "not UTF-8, so the agent gets it garbled"
	}
}

// spendChain takes a file's bytes from what the project's files may have together. A blank file costs nothing.
func (l *loader) spendChain(file *File, doc *document) {
	if strings.TrimSpace(file.Text) == "" {
		return
	}
	left := max(l.ChainBytes-l.chainUse, 0)
	if l.chainUse += len(file.Text); len(file.Text) > left {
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
