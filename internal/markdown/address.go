package markdown

import (
	"cmp"
	"net/netip"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"ctxjournal/internal/text"
)

// GitHub's Markdown and Docusaurus make a link of a bare web address, and take all up to the next space for a part of it.

const (
	leadPattern = `(?i:https?://|www\.)`
	// addressPattern runs to a space or a backtick, and takes each escape whole.
	addressPattern = leadPattern + "(?:[^ `\\\\]|\\\\[^ `])*"
)

var (
	addressLead    = text.Pattern(leadPattern)
	escapedAddress = text.Pattern("^" + addressPattern)
	quotedAddress  = text.Pattern("`(" + addressPattern + ")\\\\`")
)

func mayHoldAddress(s string) bool { return strings.Contains(s, "://") || strings.Contains(s, "www.") }

// hasBrokenAddress reports whether a word holds an address that does not parse, such as https://a.example:PORT. It stops a Docusaurus build.
func hasBrokenAddress(word string) bool {
	if !mayHoldAddress(word) {
		return false
	}
	lead := addressLead().FindStringIndex(word)
	if lead == nil {
		return false
	}
	address, err := url.Parse("//" + strings.TrimRight(word[lead[1]:], closingMarks+"]"))
	return err != nil || !isWebHost(address)
}

// endsInNumber is a host that a browser takes for an IPv4 address.
var endsInNumber = text.Pattern(`(?:^|\.)\d+$`)

// isWebHost applies the rules for a host and port that browsers have, and url.Parse lacks.
func isWebHost(address *url.URL) bool {
	host := address.Hostname()
	if _, err := strconv.ParseUint(cmp.Or(address.Port(), "0"), 10, 16); err != nil {
		return false
	}
	if endsInNumber().MatchString(host) || strings.Contains(host, ":") {
		_, err := netip.ParseAddr(host)
		return err == nil
	}
	return host != "" && !strings.ContainsAny(host, "<>[]")
}

// EndAddresses puts a backslash in each bare address that runs on into a backtick or an escape.
// As a link it would swallow that mark, and set loose what the mark guards.
func EndAddresses(line string) string {
	var out strings.Builder
	done := 0
	for _, lead := range bareAddressLeads(line) {
		address, _, _ := strings.Cut(line[lead.End:min(len(line), lead.End+longestPiece)], " ")
		if strings.ContainsAny(address, "`\\") {
			out.WriteString(line[done:lead.End-1] + `\`)
			done = lead.End - 1
		}
	}
	return out.String() + line[done:]
}

// QuoteBrokenAddresses puts each broken bare address in a code span, since no escape keeps Docusaurus from making a link of it.
// The span ends in a backslash, which tells it from one of the author's, so the line's own backslashes must be escaped.
func QuoteBrokenAddresses(line string) string {
	var out strings.Builder
	done := 0
	leads := bareAddressLeads(line)
	if leads == nil || hasStrayBacktick(line) { // which would pair with a new one
		return line
	}
	for _, lead := range leads {
		rest := line[lead.Start:min(len(line), lead.End+longestPiece)]
		address := Span{lead.Start, lead.Start + len(escapedAddress().FindString(rest))}
		if address.Start > done && canQuote(line, address) && hasBrokenAddress(Unescape(address.In(line))) {
			out.WriteString(line[done:address.Start] + "`" + address.In(line) + "\\`")
			done = address.End
		}
	}
	return out.String() + line[done:]
}

func hasStrayBacktick(line string) bool {
	return slices.ContainsFunc(Pieces(line, Span{End: len(line)}), func(piece Piece) bool {
		return piece.Kind == Words && strings.Contains(piece.In(line), "`")
	})
}

// UnquoteAddresses undoes QuoteBrokenAddresses.
func UnquoteAddresses(line string) string {
	if !strings.Contains(line, "\\`") {
		return line
	}
	return quotedAddress().ReplaceAllString(line, "$1")
}

// bareAddressLeads finds the http:// or www. of each address that is in no code span or link.
func bareAddressLeads(line string) (leads []Span) {
	if !mayHoldAddress(line) {
		return nil
	}
	for _, piece := range Pieces(line, Span{End: len(line)}) {
		if piece.Kind != Words {
			continue
		}
		for _, lead := range addressLead().FindAllStringIndex(piece.In(line), -1) {
			leads = append(leads, Span{piece.Start + lead[0], piece.Start + lead[1]})
		}
	}
	return leads
}
