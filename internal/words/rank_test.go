package words

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestFormsOfAWord(t *testing.T) {
	texts := []string{
		"The login page logs nothing.",
		"Cached sessions expire early, and the clock on each of the old build machines is skewed.",
		"Clock skew.",
		"refreshToken needs a retry_policy.",
		"数据库连接池必须限制大小。",
		"キャッシュの有効期限に注意。",
		"Catalogs use a?.b.",
		"Charges rely on idempotency in PostgreSQL.",
		"As migrações ficam na Straße do cafe\u0301.",
		"ห้ามลบฐานข้อมูลทดสอบ",
		"배포는 금요일을 피한다",
		"Authentication waits while Ёлка loads.",
		"Serialization comes before we normalize.",
	}
	for query, want := range map[string][]int{
		"clock skew": {2, 1}, "CACHING session": {1}, "what about the token": {3}, "retries": {3}, "refresh-token": {3}, "logging": {0},
		"连接池大小": {4}, "池": {4}, "有効期限": {5}, "ｷｬｯｼｭ": {5}, "?.": {6}, "idempotent": {7}, "postgresql": {7},
		"migracao": {8}, "strasse": {8}, "CAFÉ": {8}, "ฐานข้อมูล": {9}, "금요일에": {10}, "auth": {11}, "while": {11}, "елка": {11},
		"serialize": {12}, "normalization": {12},
		"zebra": {}, "cat": {}, "ตรวจสอบ": {}, "": {},
	} {
		var got []int
		for _, m := range NewQuery(query).Rank(texts) {
			got = append(got, m.Index)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q: got %v, want %v", query, got, want)
		}
	}
}

// verdictOn says how a query matches a lesson that stands among some others.
func verdictOn(q *Query, lesson string, others int) string {
	texts := []string{lesson}
	for i := range others {
		texts = append(texts, fmt.Sprintf("Keep shard %d behind its flag, or the build fails with an error.", i))
	}
	for _, m := range q.Rank(texts) {
		if m.Index == 0 && m.Weak {
			return "weak"
		} else if m.Index == 0 {
			return "clear"
		}
	}
	return "none"
}

func TestVerdictsHoldInASmallJournalAndALargeOne(t *testing.T) {
	const portTaken = "Error: bind EADDRINUSE: address already in use 127.0.0.1:3000"
	for _, c := range []struct{ query, lesson, want string }{
		{portTaken, "Use the fallback address if the geocoder gives an error.", "none"},
		{portTaken, "The mock binds to 127.0.0.1 only.", "weak"},
		{portTaken, "EADDRINUSE means that an old watcher is alive.", "clear"},
		{portTaken, `Kill the watcher when you see "address already in use".`, "clear"},
		{"TypeError: Cannot read properties of undefined (reading 'sku')", "A TypeError in the lexer comes from old fixtures.", "none"},
		{"error TS2345: Argument is not assignable", "TS2344 comes from old typings.", "none"},
		{"open /home/kim/billing/exports/a.csv: permission denied", "Billing exports are monthly.", "none"},
		{"why do the webhook signatures fail?", "Verify a webhook's signature on the raw body.", "clear"},
		{"how do we rotate the TLS certificates?", "How we name branches is up to you.", "none"},
		{"redis kafka outbox", "Drain the outbox first.", "weak"},
		{"tests", "Tests run serially.", "clear"},
	} {
		for _, others := range []int{1, 3000} {
			if got := verdictOn(NewQuery(c.query), c.lesson, others); got != c.want {
				t.Errorf("%q and %q among %d: %s, want %s", c.query, c.lesson, others, got, c.want)
			}
		}
	}
}

func TestOnlyTheFailureInSomeOutputMatchesClearly(t *testing.T) {
	output := strings.Repeat("compiling the invoice renderer\n", 10000) + "✓ rejects an invalid coupon voucher\n" +
		"\x1b[31mError: pg_config executable not found.\x1b[0m\r\n    at resolveTenant (tenant.js:4:1)\npassword authentication failed for user\nBuild failed\n"
	for lesson, want := range map[string]bool{
		"Install libpq-dev, or pg_config is not found.":  true,
		"Password authentication fails after a reset.":   true,
		"Compiling the invoice renderer takes a minute.": false,
		"An invalid coupon voucher is logged.":           false,
		"resolveTenant in tenant.js is slow.":            false,
		"The build failed once on Fridays.":              false,
	} {
		if got := verdictOn(NewOutputQuery(output), lesson, 1); (got == "clear") != want {
			t.Errorf("%q: %s", lesson, got)
		}
	}
}

func TestAnExcerptShowsTheBestPassage(t *testing.T) {
	filling := strings.Repeat("and so on ", 40)
	got := NewQuery("clock skew").Excerpt("A clock "+filling+"has clock skew "+filling, 60)
	if !strings.Contains(got, "clock skew") {
		t.Errorf("got %q", got)
	}
}

func FuzzQuery(f *testing.F) {
	f.Add("Never use [eval](x) -- .env, 不要。", "Error: a/b/c 不要 ½\nｷﾞ ＠")
	f.Add("e\u0301 \u0301 ㈱", "\u0301")
	f.Fuzz(func(t *testing.T, s, typed string) {
		q := NewQuery(typed)
		if len(q.Rank([]string{s, typed})) > 2 || utf8.RuneCountInString(q.Excerpt(s, 40)) > 40 {
			t.Fatalf("excerpt %q", q.Excerpt(s, 40))
		}
	})
}
