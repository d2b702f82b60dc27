package mention

import (
	"slices"
	"strings"

	"ctxjournal/internal/text"
)

// IsRemote reports whether a mention is part of an address on another machine or in another revision, and so no path here.
func (d *File) IsRemote(m *Mention) bool {
	const longestAddress = 2048
	before := d.Content[max(m.Start-longestAddress, 0):m.Start]
	line := before[strings.LastIndexByte(before, '\n')+1:]
	word := line[strings.LastIndexAny(line, " \t")+1:]
	if isInURL(word) || isInQuotedURL(line) {
		return true
	}
	return !m.IsAddress() && (isAfterHost(word) || d.labelsRemoteLink(m, line))
}

// openURL is the start of a URL, an scp-style address or a query string, and what can follow within it.
var openURL = text.Pattern(`(?:://|\b(?:mailto|data|urn|magnet):|\w@[\w.-]+:|\.(?:com|org|net|io|dev|ai)/|\blocalhost[:/]|[?#][\w.%\[\]-]+=|(?:^|[^&])&\w+=)"?` +
	`(?:[=/]"|[=/]<[\w-]+>|\([^()]*\)?|[^"|()<\x60\x{2000}-\x{2bff}\x{3000}-\x{303f}\x{ff00}-\x{ff65}])*$`)

// isInURL reports whether the start of a word opens a URL, and does not end it.
func isInURL(start string) bool {
	return strings.ContainsAny(start, ":/=") && openURL().MatchString(start)
}

var openQuotedURL = text.Pattern(`(?:^|[\s=(])(?:"\w+://[^"(]*|'\w+://[^']*|<\w+://[^>]*)$`)

// isInQuotedURL is isInURL for one that quotes let hold spaces.
func isInQuotedURL(line string) bool {
	return strings.Contains(line, "://") && openQuotedURL().MatchString(line)
}

var hostPrefix = text.Pattern(`(?:^|[^\w-])([a-z]+):$`)

// isAfterHost reports whether the start of a word is a host, a container or a branch, as in web:app/a.ts. A label such as mdc: is none.
func isAfterHost(start string) bool {
	if !strings.HasSuffix(start, ":") {
		return false
	}
	labels := []string{"mdc", "file", "files", "path", "dir", "folder", "link", "see", "read", "ref", "doc", "source", "include", "import"}
	found := hostPrefix().FindStringSubmatch(start)
	return found != nil && !slices.Contains(labels, found[1])
}

var (
	openRemoteAnchor = text.Pattern(`(?i)<a\s[^<>]*href=["']?(?:\w+:)?//[^<>]*>(?:[^<]|<code>)*$`)
	remoteDefinition = text.Pattern(`(?m)^ {0,3}\[([^\]\n]+)\]:[ \t]*<?(?:\w+:)?//`)
	referenceEnd     = text.Pattern("^[`*]*\\](?:\\[([^\\]\n]*)\\])?")
)

// labelsRemoteLink reports whether a mention is the text of an HTML link or a reference link that leads to a URL.
func (d *File) labelsRemoteLink(m *Mention, line string) bool {
	if strings.Contains(line, "href=") && openRemoteAnchor().MatchString(line) {
		return true
	}
	if !strings.HasSuffix(strings.TrimRight(line, "`*"), "[") {
		return false
	}
	end := referenceEnd().FindStringSubmatch(d.Content[m.End:])
	if end == nil {
		return false
	}
	if end[1] == "" {
		return d.remoteLabels()[labelKey(m.In(d.Content))]
	}
	return d.remoteLabels()[labelKey(end[1])]
}

// remoteLabels is the labels of a document's link definitions that lead to a URL.
func (d *File) remoteLabels() map[string]bool {
	if d.remote == nil {
		d.remote = map[string]bool{}
		for line := range strings.Lines(d.Content) {
			if !strings.Contains(line, "]:") {
				continue
			}
			if found := remoteDefinition().FindStringSubmatch(line); found != nil {
				d.remote[labelKey(found[1])] = true
			}
		}
	}
	return d.remote
}

func labelKey(label string) string { return strings.ToLower(strings.Trim(label, "`* ")) }
