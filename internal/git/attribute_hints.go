package git

import (
	"cmp"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing/format/config"

	"ctxjournal/internal/files"
	"ctxjournal/internal/text"
)

// Git may convert a file on its way to the repository, and few repositories have it do so. This file reads git's
// settings and attributes just well enough to rule that out without starting a process. Where it cannot, git is asked.

const attributesFile = ".gitattributes"

// cloneHints is what this clone and this machine say of conversions, apart from the work tree's files.
type cloneHints struct {
	attributes string // the text of each attributes file that is not in the work tree
	crlf       bool   // a setting may have checkouts end lines with CRLF
}

// hintReader collects cloneHints.
type hintReader struct {
	cloneHints
	root, home string
	seen       map[string]bool
}

func (r *Repo) readHints() cloneHints {
	h := hintReader{root: r.Root, home: cmp.Or(Variable(r.env, "HOME"), Variable(r.env, "USERPROFILE")), seen: map[string]bool{}}
	h.crlf = runtime.GOOS == "windows"
	users := filepath.Join(cmp.Or(Variable(r.env, "XDG_CONFIG_HOME"), filepath.Join(h.home, ".config")), "git")
	binary, _ := exec.LookPath("git") // without git, the first command fails
	for _, dir := range []string{"/etc", filepath.Join(binary, "../../etc"), filepath.Join(binary, "../../../etc")} {
		h.readSettings(filepath.Join(dir, "gitconfig"))
		h.readAttributes(filepath.Join(dir, "gitattributes"))
	}
	for _, file := range []string{
		Variable(r.env, "GIT_CONFIG_SYSTEM"), Variable(r.env, "GIT_CONFIG_GLOBAL"), filepath.Join(users, "config"),
		filepath.Join(h.home, ".gitconfig"), filepath.Join(r.CommonDir, "config"), filepath.Join(r.GitDir, "config.worktree"),
	} {
		h.readSettings(file)
	}
	h.readAttributes(filepath.Join(users, "attributes"))
	h.readAttributes(filepath.Join(r.CommonDir, "info", "attributes"))
	for _, pair := range r.env {
		if strings.HasPrefix(pair, "GIT_CONFIG_") && mayHoldHint(pair) || strings.HasPrefix(pair, "GIT_ATTR_SOURCE=") {
			h.suspectAll()
		}
	}
	return h.cloneHints
}

// mayHoldHint reports whether settings, in any form, may hold one that readSettings looks for.
func mayHoldHint(settings string) bool {
	return text.ContainsAny(strings.ToLower(settings), "attributesfile", "autocrlf", "eol", "include")
}

// suspectAll leaves every path for git to judge.
func (h *hintReader) suspectAll() {
	h.attributes += "* filter=unknown\n"
	h.crlf = true
}

// read returns a file's text the first time. Git too passes over one that it cannot read.
func (h *hintReader) read(location string) string {
	if h.seen[location] {
		return ""
	}
	h.seen[location] = true
	content, _ := os.ReadFile(location)
	return strings.TrimPrefix(string(content), text.BOM)
}

func (h *hintReader) readAttributes(location string) { h.attributes += h.read(location) + "\n" }

// readSettings follows every include, whatever its condition.
func (h *hintReader) readSettings(location string) {
	content := h.read(location)
	if !mayHoldHint(content) {
		return
	}
	settings := config.New()
	if config.NewDecoder(strings.NewReader(content)).Decode(settings) != nil {
		h.suspectAll()
		return
	}
	core := settings.Section("core")
	for _, file := range core.OptionAll("attributesFile") {
		h.readAttributes(h.locate(file, h.root))
	}
	leavesLF := !core.HasOption("autocrlf") || slices.Contains([]string{"false", "input"}, core.Option("autocrlf"))
	h.crlf = h.crlf || !leavesLF || strings.EqualFold(core.Option("eol"), "crlf")
	included := settings.Section("include").OptionAll("path")
	for _, conditional := range settings.Section("includeIf").Subsections {
		included = append(included, conditional.OptionAll("path")...)
	}
	for _, file := range included {
		h.readSettings(h.locate(file, filepath.Dir(location)))
	}
}

// locate finds a file that a setting names.
func (h *hintReader) locate(file, from string) string {
	if rest, inHome := strings.CutPrefix(file, "~/"); inHome {
		return filepath.Join(h.home, rest)
	}
	return files.From(from, file)
}

// attributesAbove joins the attributes files of the folders that hold a path.
func attributesAbove(name string, read func(file string) string) string {
	var all strings.Builder
	for dir := name; dir != path.Dir(dir); {
		dir = path.Dir(dir)
		all.WriteString(strings.TrimPrefix(read(path.Join(dir, attributesFile)), text.BOM) + "\n")
	}
	return all.String()
}

// mayAssign reports whether a line of the attributes holds one of the words, and has a pattern that could match a path.
func mayAssign(attributes, name string, words ...string) bool {
	for line := range strings.Lines(attributes) {
		if !text.ContainsAny(line, words...) {
			continue
		}
		pattern := strings.Fields(line)[0]
		isMacroOrQuoted := strings.HasPrefix(pattern, "[attr]") || strings.HasPrefix(pattern, `"`)
		ending := pattern[strings.LastIndexAny(pattern, `*?]/\`)+1:] // what any match must end with
		if isMacroOrQuoted || pattern[0] != '#' && strings.HasSuffix(strings.ToLower(name), strings.ToLower(ending)) {
			return true
		}
	}
	return false
}
