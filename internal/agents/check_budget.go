package agents

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"ctxjournal/internal/markdown"
	"ctxjournal/internal/report"
	"ctxjournal/internal/text"
)

func (k *checker) reportMemoryBudget(name, remedy string) {
	doc := k.read(name)
	if kept := (limit{lines: k.cfg.MaxLines, bytes: k.cfg.MaxBytes}).fits(doc.content); kept < len(doc.content) {
		size := Measure(doc.content)
		k.note(doc.resolved, report.Finding{Rule: report.Budget, Severity: report.Error, File: doc.resolved, Message: fmt.Sprintf(
			"%s has %d of %d lines and %d of %d bytes; run `%s`", name, size.Lines, k.cfg.MaxLines, size.Bytes, k.cfg.MaxBytes, remedy),
		}, k.wholeLine(doc.resolved, kept))
	}
}

func (k *checker) reportCuts(c *Context) {
	for _, file := range c.Files {
		if file.Cut == nil {
			continue
		}
		f := report.Finding{Rule: report.Budget, Severity: report.Warning, File: file.Real, Message: fmt.Sprintf(
			"%s takes %s of a rule, and this one passes that at line %d; split it in two", c.Agent.Title, file.Cut.Limit, file.Cut.Line)}
		if c.Agent.chainBytes > 0 {
			who := c.Agent.Title
			if c.Dir != "." {
				who += ", started in " + c.Dir + "/,"
			}
			f.Severity, f.Message = report.Error, fmt.Sprintf("%s stops reading at line %d and loses %s: it takes %s; move detail into files that these point to",
				who, file.Cut.Line, text.Count(file.Cut.LostBytes, "byte", "bytes"), file.Cut.Limit)
		}
		k.note(file.Real, f, k.wholeLine(file.Real, file.Cut.offset))
		if c.Agent.chainBytes > 0 {
			return // the files after it are lost for the same reason
		}
	}
}

// reportLongFiles reports each long file that every session pays for, and keeps the long nested ones for reportLongNestedFiles.
func (k *checker) reportLongFiles(c *Context) {
	for file := range c.All() {
		if file.Lines <= k.cfg.MaxFileLines || file.Real == k.read(k.cfg.Memory).resolved || !k.checked[file.Real] {
			continue
		}
		if c.Dir == "." {
			k.reportTooLong(file, "load into every session", "")
		} else if k.long[file.Real] == nil {
			k.long[file.Real] = file
		}
	}
}

// reportLongNestedFiles gives one finding for all the long nested files, on the longest: a large repository has dozens.
func (k *checker) reportLongNestedFiles() {
	maps.DeleteFunc(k.long, func(name string, _ *File) bool { return k.found[subject{report.Budget, name}].Rule != "" })
	long := slices.SortedFunc(maps.Values(k.long), func(a, b *File) int { return cmp.Or(b.Lines-a.Lines, cmp.Compare(a.Real, b.Real)) })
	if len(long) == 0 {
		return
	}
	others := ""
	if len(long) > 1 {
		others = fmt.Sprintf(" (also over: %s; `ctxjournal context --agent NAME` lists them)", text.Count(len(long)-1, "other nested file", "other nested files"))
	}
	k.reportTooLong(long[0], "load for any work in its folder", others)
}

func (k *checker) reportTooLong(file *File, when, others string) {
	stored, dropped := k.read(file.Path).content, 0
	if file.Cut == nil {
		dropped = Measure(stored).Lines - file.Lines // front matter and comments
	}
	k.note(file.Real, report.Finding{Rule: report.Budget, Severity: report.Warning, File: file.Real, Message: fmt.Sprintf(
		"%d lines, about %d tokens, %s; keep it within %d by moving detail into files that it points to%s",
		file.Lines, file.Tokens, when, k.cfg.MaxFileLines, others),
	}, k.wholeLine(file.Real, limit{lines: k.cfg.MaxFileLines + dropped}.fits(stored)))
}

func startTokens(c *Context) int {
	total, _ := c.Total(AtStart)
	return total.Tokens
}

// reportTokenBudget reports the agent that loads the most, on the largest of its files.
func (k *checker) reportTokenBudget(c *Context) {
	if c == nil || k.cfg.MaxTokens == 0 || startTokens(c) <= k.cfg.MaxTokens {
		return
	}
	checked := slices.DeleteFunc(slices.Collect(c.All()), func(file *File) bool { return !k.checked[file.Real] })
	if len(checked) == 0 {
		return
	}
	largest := slices.MaxFunc(checked, func(a, b *File) int { return cmp.Compare(a.Tokens, b.Tokens) })
	k.note("", report.Finding{Rule: report.Budget, Severity: report.Warning, File: largest.Real, Message: fmt.Sprintf(
		"%s always loads about %d tokens, %d of them from this file, and budget.maxTokens is %d; `ctxjournal context --agent %s` lists what to shorten",
		c.Agent.Title, startTokens(c), largest.Tokens, k.cfg.MaxTokens, c.Agent.Name),
	}, markdown.Span{})
}
