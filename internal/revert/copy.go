package revert

import (
	"slices"
	"strings"

	"ctxjournal/internal/git"
	"ctxjournal/internal/text"
	"ctxjournal/internal/trailer"
)

// Azure DevOps copies the whole description of what it reverts into the revert, trailers included, and ends the copy with a sentence of its own.
var (
	azureSentence = text.Pattern("(?m)^(?:Reverts !\\d+|Reverted commit `[0-9a-f]{7,64}`\\.)$")
	quotationLine = text.Pattern(`(?m)^Revert "`)
)

// Parse is trailer.Parse for a commit that may hold reverts. Each counts as an entry, and loses what a host copied into it from the undone commit.
func (p *Pairing) Parse(c *git.Commit, extraKeys []string) ([]trailer.Body, error) {
	bodies, err := trailer.Parse(c.Message, extraKeys)
	if err != nil {
		return nil, err
	}
	claims, entries := make([]*claim, len(bodies)), 0
	for i, body := range bodies {
		entries += len(body.Trailers)
		claims[i] = readClaim(body)
		if claims[i] != nil {
			entries++
		}
	}
	if entries > trailer.MaxEntries {
		return nil, &trailer.TooManyError{Entries: entries}
	}
	for i, said := range claims {
		if said == nil || !said.mayHoldCopy() {
			continue
		}
		undone, err := p.pair(c, said, i == len(bodies)-1)
		if err != nil {
			return nil, err
		}
		if len(undone) == 0 {
			bodies[i].Prose = withoutLikelyCopy(bodies[i].Prose)
		}
		for _, original := range undone {
			bodies[i] = withoutCopy(bodies[i], original.Message)
		}
	}
	return bodies, nil
}

// mayHoldCopy reports whether the revert was made by Azure DevOps.
func (c *claim) mayHoldCopy() bool {
	const azureSubject = "Merged PR "
	return strings.HasPrefix(c.subject, azureSubject) || strings.HasPrefix(c.quoted, azureSubject) || azureSentence().MatchString(c.body.Prose)
}

// withoutCopy drops the lines and trailers that the original message has too. The copy may end in a quotation mark, or be cut short.
func withoutCopy(body trailer.Body, original string) trailer.Body {
	plain := func(s string) string { return strings.ToLower(strings.TrimRight(text.Clean(s), `".`)) }
	known := map[string]bool{}
	for line := range strings.Lines(original) {
		known[plain(line)] = true
	}
	known[plain(trailer.PullIn(original).Title)], known[""] = true, false
	whole := strings.ToLower(text.Clean(original))
	lines := strings.Split(body.Prose, "\n")
	if last := lines[len(lines)-1]; strings.HasSuffix(last, "...") && strings.Contains(whole, plain(last)) {
		lines = lines[:len(lines)-1]
	}
	body.Prose = strings.Trim(strings.Join(slices.DeleteFunc(lines, func(line string) bool { return known[plain(line)] }), "\n"), "\n")
	body.Trailers = slices.DeleteFunc(body.Trailers, func(t trailer.Trailer) bool { return strings.Contains(whole, plain(t.Key+": "+t.Text)) })
	return body
}

// withoutLikelyCopy is for a revert whose original is not at hand. It drops the prose where Azure DevOps puts the copy.
func withoutLikelyCopy(prose string) string {
	sentences := azureSentence().FindAllStringIndex(prose, -1)
	if len(sentences) == 0 {
		return prose
	}
	start, end := 0, sentences[len(sentences)-1][0]
	if quotation := quotationLine().FindStringIndex(prose[:end]); quotation != nil {
		start = quotation[0]
	}
	return prose[:start] + prose[end:]
}

// ownSentence returns the last paragraph that says what is reverted. Any before it came with the copy of an earlier revert.
func ownSentence(prose string) string {
	for _, paragraph := range slices.Backward(strings.Split(prose, "\n\n")) {
		if revertsCommit().MatchString(paragraph) || revertsPull().MatchString(paragraph) {
			return paragraph
		}
	}
	return prose
}
