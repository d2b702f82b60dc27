package secret

import (
	"strings"

	"ctxjournal/internal/text"
)

var (
	// filler is what people type where a credential would go.
	filler = text.Pattern(`(?i)example|placeholder|your[_-]|change[_-]?me|dummy|redacted|x{5}|0{8}|\*{3}|\.{3}|…`)
	// reference is a variable, a template, a call or a path: it says where the credential is.
	reference = text.Pattern(`^(?:[$%]\(?[A-Za-z_]+\d*\b[%)]?$|\$[A-Z_][A-Z_\d]*$|[<{\[(/~]|\./|[A-Z][A-Z\d]*(?:_[A-Z\d]+)+$|[\w.]+[(\[]|[A-Za-z_]+(?:\.[A-Za-z_]\w*)+$|[a-z]+://|arn:)|[$#]\{|\$\(|\{\{`)
	// stockPassword is a word for a password, or the default of a development server.
	stockPassword = text.Pattern(`(?i)^(?:(?:my|the|some|db|user|app|api|access)?[_-]?(?:p(?:a|@|%40)ss(?:word|wd)?|pwd?|secret|token|key|pat)|` +
		`x-oauth-basic|postgres|mysql|root|admin|guest|test|dev|bar|[a-z]|x+|\*+)$`)
	// name is words and short numbers with separators between them, such as prod/db-password-v2.
	name = text.Pattern(`^(?:(?:[A-Z]?[a-z]+|[A-Z]+)\d{0,3}[a-z]?|\d{1,4})(?:[_/:=.-](?:(?:[A-Z]?[a-z]+|[A-Z]+)\d{0,3}[a-z]?|\d{1,4}))+$`)
	// identifier is whole words in camel case, such as refreshTokenV2 or Argon2id.
	identifier = text.Pattern(`^(?:[a-z]{2,}\d{0,3}(?:[A-Z][a-z]{2,}\d{0,3})+(?:V\d)?|(?i:argon2(?:id|i|d)|pbkdf2.*|(?:scram-)?sha-?\d+.*|base64.*|1password))$`)
	// openKey is the name of a key that is no secret.
	openKey = text.Pattern(`PUB|SITE|CACHE|IDEMPOTENCY|PARTITION|SORT|OBJECT`)
)

const shortestPassword = 8

// isIssued reports whether a value with an issuer's prefix is more than an illustration of one.
func isIssued(f found) bool {
	const longestSample = 200 // a longer value may hold filler by chance
	return len(f.value) > longestSample || !filler().MatchString(f.value)
}

// isLoginPassword reports whether the second part of user:password is a real password.
func isLoginPassword(f found) bool {
	isUserName := strings.HasSuffix(f.before, "/"+f.value+":") || strings.HasSuffix(f.before, " "+f.value+":")
	if isImageTag := f.after == "@sha256:"; isUserName || isImageTag {
		return false
	}
	return !isPlaceholder(f.value) && !stockPassword().MatchString(f.value)
}

// isChosenPassword reports whether what follows the word "password" is one. Most often it is more prose.
func isChosenPassword(f found) bool {
	if len(f.value) < shortestPassword || isPlaceholder(f.value) || identifier().MatchString(f.value) {
		return false
	}
	isSetting := strings.HasSuffix(strings.TrimRight(f.before, `"'`), "=")
	return hasLettersAndDigits(f.value) && (isSetting || !name().MatchString(f.value))
}

// isSetPassword reports whether the value of a variable such as DB_PASSWORD is one. There it needs no digit, and may hold spaces.
func isSetPassword(f found) bool {
	isWords := name().MatchString(f.value) || identifier().MatchString(f.value) || stockPassword().MatchString(f.value)
	if len(f.value) < shortestPassword || isWords || isPlaceholder(f.value) {
		return false
	}
	return hasLettersAndDigits(f.value) || hasBothCases(f.value)
}

// isPrivateKey reports whether the value of a name that only ends in "key" is a credential, and no hash, id or public key.
func isPrivateKey(f found) bool {
	isOpen := openKey().MatchString(f.before) || strings.HasPrefix(f.value, "pk_")
	return !isOpen && hasBothCases(f.value) && isRandom(f)
}

// isRandom reports whether a value looks made by a machine.
func isRandom(f found) bool {
	isWords := name().MatchString(f.value) || identifier().MatchString(f.value)
	isPublic := strings.HasPrefix(strings.ToLower(f.before), "public")
	isHarmless := isWords || isPublic || isPlaceholder(f.value)
	return hasLettersAndDigits(f.value) && !isHarmless
}

func isPlaceholder(value string) bool {
	return filler().MatchString(value) || reference().MatchString(value)
}

func hasBothCases(value string) bool {
	return value != strings.ToLower(value) && value != strings.ToUpper(value)
}

func hasLettersAndDigits(value string) bool {
	return strings.ContainsFunc(value, text.IsLetter) && text.HasDigit(value)
}
