package secret

import (
	"strings"
	"testing"
)

// random is n characters that look issued. Samples are put together here, so that no scanner takes this file for a leak.
func random(n int) string { return strings.Repeat("q7Zk2Wv9Rb4", n)[:n] }

func TestRedactsCredentials(t *testing.T) {
	const dashes = "-----"
	chosen := "tr0ub" + "4dor"
	for _, c := range []struct{ before, credential, after string }{
		{"Use ", "gh" + "p_" + random(36), "."},
		{"`", "github" + "_pat_" + random(60), "`"},
		{"令牌是", "gl" + "pat-" + random(20), "。"},
		{"id ", "AK" + "IA" + strings.ToUpper(random(16)), ","},
		{"aws_secret_access_key = ", random(20) + "/" + random(19), " too"},
		{"?key=", "AI" + "za" + random(35), "&x=1"},
		{"", "xo" + "xb-1234567890-" + random(24), ""},
		{"", "sk" + "_live_" + random(24), ""},
		{"", "sk" + "-ant-api03-" + random(80), ""},
		{"", "np" + "m_" + random(36), ""},
		{"", "ey" + "J" + random(20) + ".ey" + "J" + random(20) + "." + random(43), "."},
		{"https://hooks.slack" + ".com/services/T01/B02/", random(24), ""},
		{"postgres://app:", chosen, "@db.internal/app"},
		{"redis://:", "correcthorse", "@cache:6379"},
		{"amqp://app:", "p@" + chosen, "@queue/ and mail a@b.example"},
		{"mysql://app:", "ab/" + chosen, "@db/app"},
		{"https://", random(40), "@git.internal/a.git"},
		{"curl -s -u deploy:", chosen, " https://a.internal"},
		{"Authorization: Bearer ", random(30), "."},
		{"PGPASSWORD=", chosen, " psql"},
		{"Server=db;Password=", chosen, ";Pooling=true"},
		{"The password is ", chosen + "!", "."},
		{`{"api_key": "`, random(24), `"}`},
		{"_", "gh" + "p_" + random(36), "_"},
		{"", "gs" + "k_" + random(52), ""},
		{"", "abc8" + "Q~" + random(16) + "." + random(17), "."},
		{"token=", random(20) + "." + random(20), ". Then"},
		{"mysql -u root -p", chosen, " app"},
		{"docker login -u ci -p ", chosen, " registry.internal"},
		{"sshpass -p '", chosen, "' ssh host"},
		{"psql --password ", chosen, ""},
		{"deploy --api-token ", random(24), ""},
		{"User Id=sa;Pwd=", chosen, ";"},
		{"app:", chosen, "@tcp(db:3306)/app"},
		{"The password is: ", chosen, ""},
		{"The password for the staging database is ", chosen, "."},
		{"The token is\n", random(24), "."},
		{"**Password:** ", chosen, ""},
		{"password:   ", chosen, "\n"},
		{`:password => "`, chosen, `"`},
		{"<password>", chosen, "</password>"},
		{"密码：", chosen, "。然后"},
		{"DB_PASSWORD=", "a&b," + chosen, " make"},
		{"DB_PASSWORD=", "CorrectHorse" + "Battery", ""},
		{`DB_PASSWORD="`, "correct horse " + chosen, `"`},
		{"SECRET_KEY = '", "k#2!(" + random(30), "'"},
		{"SECRET_KEY_BASE=", strings.Repeat("ab12", 16), ""},
		{"MAILER_KEY=", random(32), ""},
		{"https://a.internal/?key=", random(32), "&x=1"},
		{"https://a.internal/?X-Amz-Signature=", strings.Repeat("ab12", 16), ""},
		{dashes + "BEGIN RSA PRIVATE KEY" + dashes + "\n", random(64) + "\n" + random(8) + "\n" + dashes + "END RSA PRIVATE KEY" + dashes, "\nThen restart."},
		{dashes + "BEGIN PRIVATE KEY" + dashes + " ", random(64) + " " + random(64), " is cut short"},
	} {
		written, want := c.before+c.credential+c.after, c.before+Mark+c.after
		if got := Redact(written); got != want || len(Kinds(written)) != 1 {
			t.Errorf("%q became %q, as %v", written, got, Kinds(written))
		}
		if Redact(want) != want || Kinds(want) != nil {
			t.Errorf("%q is redacted again", want)
		}
	}
}

func TestLeavesOtherTextAlone(t *testing.T) {
	for _, harmless := range []string{
		"Read it from API_TOKEN, and connect to postgres://localhost/app.",
		"postgres://user:password@host/db, postgres://postgres:postgres@localhost and amqp://guest:guest@mq",
		"https://x-access-token:${GITHUB_TOKEN}@github.com, mysql://a:$DB_PASS@db, x://a:<password>@b, x://a:%s@b, x://a:****@b",
		"x://app:DB_PASSWORD@db, x://USER:PASS@db and x://app:{{password}}@db",
		"http://localhost:4873/@scope/pkg, ssh://git@host:22/a@b and docker://node:20@sha256:" + strings.Repeat("ab12", 16),
		"docker://alpine:latest@sha256:" + strings.Repeat("ab12", 16),
		"gh" + "p_" + strings.Repeat("x", 36) + " and AK" + "IAIOSFODNN7EXAMPLE",
		"Tokens start with ghp_, sk-ant- or xoxb-; see sk-learn-pipeline-with-a-very-long-name-of-words",
		"Commit 3f786850e387550fdab836ed7e6dc881de23001b and request 123e4567-e89b-12d3-a456-426614174000",
		"PublicKeyToken=" + random(16) + ", https://user:p%40ss@host and https://" + strings.Repeat("ab12", 8) + "@errors.internal/1",
		"The cache key: 3f786850e387550fdab836ed7e6dc881de23001b",
		"password: required, password=$PASSWORD1, password: process.env.DB_PASS2, password = getPassword2()",
		"The password is base64-encoded, and the password is argon2id, or the password is 12-characters long",
		"secret: prod/payments/stripe-key-v2, token: GITHUB_TOKEN_V2_READONLY, token = refreshTokenFromOauth2Flow",
		"token: ${{ secrets.NPM_TOKEN }} and api_key=your_api_key_goes_here_123",
		"Send Authorization: Bearer <token>; bearer authentication-for-v2-clients is gone",
		"Keys start with -----BEGIN " + "PRIVATE KEY----- and end likewise",
		"mysql -u root -p app_v2_test, mysql -p$PASSWORD1, docker login -p $TOKEN and root:password@tcp(db)/app",
		"Pass --password-stdin, --password <yours> or --token $GITHUB_TOKEN; the password for staging is in 1Password",
		"DB_PASSWORD=\nPOOL_SIZE=10x\nASK_PASSWORD=disabled PWD=/srv/app2/current JWT_SECRET=prod/jwt-v2",
		"CACHE_KEY=" + random(32) + " RECAPTCHA_SITE_KEY=" + random(32) + " GPG_KEY=" + strings.Repeat("AB12", 10),
		`curl -u "$USER:$TOKEN" or curl -u user:pass`,
	} {
		if got := Redact(harmless); got != harmless {
			t.Errorf("%q became %q", harmless, got)
		}
	}
}
