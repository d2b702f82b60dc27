package recall

import (
	"net/url"
	"path"
	"strings"

	"ctxjournal/internal/config"
	"ctxjournal/internal/files"
	"ctxjournal/internal/markdown"
	"ctxjournal/internal/text"
	"ctxjournal/journal"
	"ctxjournal/journal/archive"
	"ctxjournal/journal/eventlog"
	"ctxjournal/journal/page"
)

// linkedText lists the text of the archives that a team keeps by hand, and that its page names. No command changes it, so it has no ids.
func linkedText(j *journal.Journal) (units []journal.HandWritten) {
	from := files.Limited(j.Files(), page.MaxSize)
	seen := map[string]bool{}
	for _, location := range j.Pages() {
		for _, file := range linkedArchives(from, location) {
			if seen[file] || j.Owns(file) {
				continue
			}
			seen[file] = true
			content, _ := from.Read(file) // a link may lead nowhere, which `check` reports
			for _, u := range archive.Parse(content).Units {
				e := &eventlog.Entry{Kind: eventlog.Memory, Day: u.Age, Text: u.Words(), State: eventlog.Pruned}
				e.Folder = location.Folder
				units = append(units, journal.HandWritten{Entry: e, Node: u.Node, File: file, LinesAbove: u.MarkerLine, OnlyForget: true})
			}
		}
	}
	return units
}

// linkedArchives lists the Markdown files that a page names as its older notes, one by one or by their folder.
func linkedArchives(from files.Snapshot, location config.Location) (found []string) {
	content, _ := from.Read(location.Memory) // the journal has read it before
	for _, target := range archiveTargets(content) {
		for _, name := range []string{path.Join(path.Dir(location.Memory), target), path.Clean(strings.TrimPrefix(target, "/"))} {
			if files.Inside(name) && name != "." && name != path.Dir(location.Log) {
				found = append(found, markdownFilesAt(from, name)...)
			}
		}
	}
	return found
}

func markdownFilesAt(from files.Snapshot, name string) (found []string) {
	if markdown.IsFile(name) {
		return []string{name}
	}
	children, _ := from.List(name)
	for _, child := range children {
		if markdown.IsFile(child) {
			found = append(found, path.Join(name, child))
		}
	}
	return found
}

// archiveTargets lists the paths in a page that may hold older notes: by their own name, by the label of their link,
// or because their heading, or a line with no other link, speaks of an archive.
// A link to the README or to a guide is not followed, since those are no part of the memory.
func archiveTargets(content string) (targets []string) {
	isUnderArchive := false
	for line := range strings.Lines(content) {
		if strings.HasPrefix(line, "#") {
			isUnderArchive = speaksOfArchive(line)
		}
		if !isUnderArchive && !suggestsOlderNotes(line) {
			continue
		}
		links := markdown.Links(line, markdown.Span{End: len(line)})
		isAnnounced := isUnderArchive || len(links) == 1 && speaksOfArchive(line)
		for _, link := range links {
			target, _, _ := strings.Cut(link.In(line), "#")
			target, _ = url.PathUnescape(target)
			if isAnnounced || suggestsOlderNotes(target) || suggestsOlderNotes(link.Label.In(line)) {
				targets = append(targets, target)
			}
		}
		for word := range strings.FieldsFuncSeq(line, func(c rune) bool { return strings.ContainsRune(" \t\r\n`*@\"'|,;:()[]<>（）：，。", c) }) {
			word = strings.TrimRight(word, ".")
			if suggestsOlderNotes(word) && (markdown.IsFile(word) || strings.HasSuffix(word, "/")) {
				targets = append(targets, word)
			}
		}
	}
	return targets
}

// archiveWords leave no doubt, even in the text around a link.
var archiveWords = text.Pattern(`(?i)(?:^|[\s(*])(?:archiv|arquiv|архив|(?:old|older|earlier) (?:entries|notes|lessons))|归档|アーカイブ`)

func speaksOfArchive(s string) bool { return suggestsOlderNotes(s) && archiveWords().MatchString(s) }

// suggestsOlderNotes is the looser test, for a path or a link's label.
func suggestsOlderNotes(s string) bool {
	return text.ContainsAny(strings.ToLower(s), "archiv", "arquiv", "histor", "memory", "older", "earlier", "old entries", "old notes", "old lessons", "архив", "归档", "アーカイブ")
}
