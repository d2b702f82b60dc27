package secret

import (
	"regexp"
	"strings"
	"sync"

	"ctxjournal/internal/text"
)

// shape is one form that credentials take.
type shape struct {
	kind    string
	hints   []string              // in lower case; text that has none of them is spared the pattern
	pattern func() *regexp.Regexp // its first group is the credential
	isReal  func(found) bool      // false for a placeholder
}

// found is a value that a pattern took for a credential, and what the pattern matched on each side of it.
type found struct{ before, value, after string }

// token is a credential that its issuer marks with a prefix.
func token(kind, hints, expression string) shape {
	return shape{kind, strings.Fields(hints), text.Pattern(`\b(` + expression + `)`), isIssued}
}

// labelled is a credential that is known by what stands around it.
func labelled(kind, hints, expression string, isReal func(found) bool) shape {
	return shape{kind, strings.Fields(hints), text.Pattern(expression), isReal}
}

const (
	// assigned follows a name: `=`, `: ` or ` is `, and a quotation mark.
	assigned = "[\"'`]?(?: ?[=:] ?| is )[\"'`]?"
	// password runs to a space, a quotation mark or a separator, less the punctuation that ends a phrase.
	password = "([^\\s\"'`;&,]*[^\\s\"'`;&,.:)])"
)

var shapes = sync.OnceValue(func() []shape {
	return []shape{
		labelled("a private key", "-----begin",
			`-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----(?:\s|\\n)*((?:[\w-]+: \S+\s+)*[\w+/=]{20,}(?:(?:\s|\\n)+(?:[\w+/=]{20,}|[\w+/]*=[\w=]*))*(?:(?:\s|\\n)*[\w+/=]*(?:\s|\\n)*-----END [A-Z ]*-----)?)`, isIssued),
		token("a GitHub token", "ghp_ gho_ ghu_ ghs_ ghr_ github_pat_", `gh[pousr]_[A-Za-z0-9]{30,}|github_pat_\w{40,}`),
		token("a GitLab token", "glpat- gldt- glrt- glptt-", `gl(?:pat|dt|rt|ptt)-[\w-]{20,}(?:\.\w{2}\.\w{9})?`),
		token("an AWS key", "akia asia", `(?:AKIA|ASIA)[A-Z0-9]{16}\b`),
		token("a Google key", "aiza gocspx- ya29.", `AIza[\w-]{35,}|GOCSPX-[\w-]{28,}|ya29\.[\w-]{40,}`),
		token("a Slack token", "xox xapp-", `(?:xox[abeprs]|xapp)-\d[A-Za-z0-9-]{20,}`),
		token("a Stripe key", "k_live_ k_test_ whsec_", `(?:[sr]k_(?:live|test)|whsec)_[A-Za-z0-9]{20,}`),
		token("an API key", "sk-", `sk-(?:(?:ant|proj|svcacct|admin|or)-[\w-]{32,}|[A-Za-z0-9]{32,})`),
		token("an API key", "sg.", `SG\.[\w-]{22}\.[\w-]{43}`),
		token("a registry token", "npm_ pypi- hf_ dckr_pat_", `(?:npm|hf)_[A-Za-z0-9]{34,}|pypi-AgE[\w-]{50,}|dckr_pat_[\w-]{27,}`),
		token("an access token", "hvs. dop_v1_ shpat_ age-secret-key-", `hvs\.[\w-]{24,}|(?:dop_v1|shpat)_[a-f0-9]{32,}|AGE-SECRET-KEY-1[A-Z0-9]{58}`),
		token("a signed web token", "eyj", `eyJ[\w-]{10,}\.eyJ[\w-]{6,}\.[\w-]{16,}`),
		labelled("a webhook's secret", "hooks.slack.com /api/webhooks/",
			`(?:hooks\.slack\.com/services/\w+/\w+|discord(?:app)?\.com/api/webhooks/\d+)/([\w-]{20,})`, isIssued),
		labelled("a password in a URL", "://", "://[^\\s:/?#\\[\"'`]*:([^\\s/\"'`]+|[^\\s\\d/\"'`$<{][^\\s@\"'`]*)@(?:sha256:|[\\w\\[$<{])", isLoginPassword),
		labelled("a token in a URL", "://", `://([A-Za-z0-9_-]{36,})(?::x-oauth-basic)?@`, isRandom), // the 32 digits of a Sentry DSN are public
		labelled("a password", "curl", `\bcurl [^\n]*?(?:-u|--user)[ =]["']?[^\s:]+:`+password, isLoginPassword),
		labelled("an Authorization header", "bearer authorization", `(?i)\b(?:bearer|authorization["']?: ["']?(?:basic|token)) +([\w+/~-][\w+/~.-]{14,}[\w+/~-]=*)`, isRandom),
		labelled("a password", "passw passphrase _pass _pwd", `(?i)(?:password|passwd|passphrase|_pass|_pwd)`+assigned+password, isChosenPassword),
		labelled("a key or token", "key token secret sig=",
			`(?i)(?:public\w*)?(?:(?:api|access|secret|private|account|auth|signing|encryption|master)[_ -]?key|token|secret|[?&]sig)`+assigned+`([\w+/%-]{16,}=*)`, isRandom),
	}
})
