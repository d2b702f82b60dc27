package agents

import (
	"path/filepath"
	"regexp"
	"strings"

	"ctxjournal/internal/adr"
	"ctxjournal/internal/agentconfig"
	"ctxjournal/internal/config"
	"ctxjournal/internal/markdown"
	"ctxjournal/internal/text"
	"ctxjournal/internal/trailer"
)

const guideHeading = "## Project memory"

// trailerAdvice, in a file that names the memory file, shows that it has the guide, however that was reworded or wrapped.
var trailerAdvice = text.Pattern(`(?s)(?i:trailer|commit).{0,80}[\x60"'\n]Memory:|[\x60"'\n]Memory:.{0,80}(?i:trailer|commit)`)

// guide is what every agent is told. Each session pays for each word.
func guide(cfg config.Config, decisions *adr.Folder, program string) string {
	records := ""
	if decisions.Exists() { // a route to a folder that does not would be stale
		records = " and `" + decisions.Dir + "/`"
	}
	return guideHeading + "\n\n" +
		"- Read `" + cfg.Memory + "` before you start: it holds this project's lessons.\n" +
		"- For older ones, run `" + program + " recall PATH_OR_WORDS` or search `" + cfg.Log + "`" + records + ".\n" +
		"- To leave one, run `" + program + " remember \"TEXT\"` or add the commit trailer `Memory: " + trailer.Placeholder + "`. " +
		"Only what the code cannot show; most commits need none.\n" +
		"- If it corrects an entry, add `--replaces` or `Memory-Replaces:` with that entry's words. If it ends on a known date, add `--until` or `Memory-Until:`.\n"
}

// earlierGuide matches the guide as earlier versions wrote it, with a space for any white space, since a formatter may have wrapped it.
const earlierGuide = `(?m)^` + guideHeading +
	" [-*+] Read `[^`]+` before you start: it holds this project's lessons[.]" +
	" [-*+] For older lessons and decisions, run `ctxjournal recall PATH_OR_WORDS` or search `[^`]+`(?: and `[^`]+`)?[.]" +
	" [-*+] To leave one, end the commit message with the trailer `Memory: the lesson and its reason`[.]" +
	" Do so only for what cannot be inferred from the code; most commits need none[.] Never pin [(]`Memory-Pinned:`[)] unless asked[.]" +
	"(?: [-*+] For a workaround that ends on a known day, add `Memory-Until: YYYY-MM-DD`[.])?" + `(?:\r?\n|\z)`

// withCurrentGuide brings up to date a guide that nobody has reworded.
func withCurrentGuide(content, guide string) string {
	if !strings.Contains(content, guideHeading) {
		return content
	}
	earlier := regexp.MustCompile(strings.ReplaceAll(earlierGuide, " ", `\s+`))
	return earlier.ReplaceAllLiteralString(content, text.WithLineEnd(guide, text.LineEnd(content)))
}

// withoutGuide leaves out the guide's lines, which Wire puts in files that have nothing else in common.
func withoutGuide(content string, cfg config.Config) string {
	whole := guide(cfg, &adr.Folder{}, agentconfig.Program)
	var rest strings.Builder
	for line := range strings.Lines(withCurrentGuide(content, whole)) {
		usual := strings.ReplaceAll(strings.TrimSpace(line), "`"+agentconfig.GitAlias, "`"+agentconfig.Program)
		if !strings.Contains("\n"+whole+packagesHint, "\n"+usual+"\n") && !guidedLog().MatchString(line) {
			rest.WriteString(line)
		}
	}
	return rest.String()
}

// outline is a new AGENTS.md. What it says of the project is left to people.
func outline(guide string) string {
	return "# AGENTS.md\n\n" +
		"## Identity\n\n<!-- What this project is, in a line or two. -->\n\n" +
		"## Task routes\n\n<!-- One line for each kind of task, with the file to read first. -->\n\n" +
		"## Commands\n\n<!-- How to build, test and lint. -->\n\n" +
		"## Constraints\n\n<!-- What must never be done, and why. -->\n\n" +
		guide
}

// importLine is the line by which host imports a file.
func importLine(agent *Agent, host *File, name string) string {
	relative, _ := filepath.Rel(agent.imports.base(host), name) // both start at the top, so it cannot fail
	relative = filepath.ToSlash(relative)
	if !strings.HasPrefix(relative, "../") {
		relative = agent.wiring.prefix + relative
	}
	return "@" + strings.ReplaceAll(relative, " ", `\ `) + "\n"
}

// withBlock adds a block at the end, after one blank line.
func withBlock(content, block string) string {
	body := strings.ReplaceAll(strings.TrimPrefix(content, text.BOM), "\r", "")
	switch {
	case body == "" || strings.HasSuffix(body, "\n\n"):
	case strings.HasSuffix(body, "\n"):
		block = "\n" + block
	default:
		block = "\n\n" + block
	}
	return content + text.WithLineEnd(block, text.LineEnd(content))
}

// endsInProse reports whether a block added at the end would stand outside any code fence or comment.
func endsInProse(content string) bool {
	imports := markdown.ParsedImports.Find(withBlock(content, "@end\n"))
	return len(imports) > 0 && imports[len(imports)-1].Start > len(content)
}

// withBlockFirst adds a block at the top, below any front matter and title.
func withBlockFirst(content, block string) string {
	at := markdown.BodyStart(content)
	if title, _, ended := strings.Cut(content[at:], "\n"); ended && strings.HasPrefix(title, "# ") {
		at += len(title) + 1
	}
	if !text.HasPrefix(content[at:], "\n", "\r\n") {
		block += "\n"
	}
	return withBlock(content[:at], block) + content[at:]
}
