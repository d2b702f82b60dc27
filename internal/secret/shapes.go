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
	return shape{kind, strings.Fields(hints), text.Pattern(`(?:^|[^A-Za-z0-9])(` + expression + `)`), isIssued}
}

// labelled is a credential that is known by what stands around it.
func labelled(kind, hints, expression string, isReal func(found) bool) shape {
	return shape{kind, strings.Fields(hints), text.Pattern(expression), isReal}
}

const (
	// quote is a quotation mark, if there is one.
	quote = "[\"'`]?"
	// assigned stands between a name and its value, in a settings file, in code or in a sentence, which may wrap there.
	assigned = quote + `\**(?:[ \t]*(?:=>|:=|=)[ \t]*|(?: ?[:：]\**|` + isInProse + `)[ \t]*(?:\r?\n[ \t]*)?)` + quote
	// isInProse is "is" or "for staging is".
	isInProse = `(?:\s(?:for|of|on|to)(?:\s[\w.-]+){1,3})?\sis[:\s]`
	// secretVariable is the start of a line of a .env file, or of a script, that sets a secret.
	secretVariable = `(?:PASSWORD|PASSPHRASE|_PASS|_PWD|SECRET|SECRET_KEY) ?= ?`
	// keyName is a name that is only given to a credential.
	keyName = `(?:(?:api|access|secret|private|account|auth|signing|encryption|master)[_ -]?key(?:_base)?|token|secret)`
	// key is a long value, with any further parts after a dot or a tilde.
	key = `([\w+/%-]{16,}(?:[.~][\w+/%-]{4,})*=*)`
	// password runs to a space, a quotation mark, a separator or a closing tag, less the punctuation that ends a phrase.
	password = "((?:[^\\s\"'`;&,<，。]|<[^\\s/])*[^\\s\"'`;&,<，。.:)])"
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
		token("an API key", "gsk_ xai- pplx- r8_ lin_api_ ntn_", `(?:gsk_|xai-|pplx-|r8_|lin_api_|ntn_)[A-Za-z0-9]{36,}`),
		token("an access token", "glsa_ sbp_ sntrys_ sntryu_ atatt3", `(?:glsa|sbp|sntry[su])_[A-Za-z0-9]{32}[\w+/=]*|ATATT3[\w=-]{100,}`),
		token("an Azure client secret", "q~", `[\w~.]{3}\dQ~[\w~.-]{30,}[\w~-]`),
		token("a signed web token", "eyj", `eyJ[\w-]{10,}\.eyJ[\w-]{6,}\.[\w-]{16,}`),
		labelled("a webhook's secret", "hooks.slack.com /api/webhooks/",
			`(?:hooks\.slack\.com/services/\w+/\w+|discord(?:app)?\.com/api/webhooks/\d+)/([\w-]{20,})`, isIssued),
		labelled("a password in a URL", "://", "://[^\\s:/?#\\[\"'`]*:([^\\s/\"'`]+|[^\\s\\d/\"'`$<{][^\\s@\"'`]*)@(?:sha256:|[\\w\\[$<{])", isLoginPassword),
		labelled("a token in a URL", "://", `://([A-Za-z0-9_-]{36,})(?::x-oauth-basic)?@`, isRandom), // the 32 digits of a Sentry DSN are public
		labelled("a password", "@tcp(", `\w:([^\s:]+)@tcp\(`, isLoginPassword),
		labelled("a password", "mysql mariadb", `\b(?:mysql|mariadb)\w*(?: [^\n]*?)? -p`+quote+password, isChosenPassword),
		labelled("a password", "sshpass login redis-cli", `\b(?:(?:sshpass|(?:docker|podman|az|oc) login)(?: [^\n]*?)? -p|redis-cli(?: [^\n]*?)? -a) `+quote+password, isChosenPassword),
		labelled("a password", "curl", `\bcurl [^\n]*?(?:-u|--user)[ =]["']?[^\s:]+:`+password, isLoginPassword),
		labelled("an Authorization header", "bearer authorization", `(?i)\b(?:bearer|authorization["']?: ["']?(?:basic|token)) +([\w+/~-][\w+/~.-]{14,}[\w+/~-]=*)`, isRandom),
		labelled("a password", "pass _pwd secret", secretVariable+`["']([^\n"']+)["']`, isSetPassword),
		labelled("a password", "pass _pwd secret", secretVariable+"([^\\s\"'`;]*[^\\s\"'`;&,.:)])", isSetPassword),
		labelled("a password", "passw passphrase _pass pwd 密码 パスワード 비밀번호",
			`(?i)(?:(?:password|passwd|passphrase|_pass|_pwd|\bpwd|密码|パスワード|비밀번호)`+assigned+`|--password +`+quote+`|<password>)`+password, isChosenPassword),
		labelled("a key or token", "key token secret sig= signature=",
			`(?i)(?:(?:public\w*)?`+keyName+assigned+`|--(?:\w+-)?`+keyName+` +`+quote+`|[?&](?:sig|(?:x-\w+-)?signature)=)`+key, isRandom),
		labelled("a key or token", "key", `(?:\b[A-Z][A-Z\d_]*_KEY`+assigned+`|[?&]key=)([\w-]{24,}=*)`, isPrivateKey),
	}
})
