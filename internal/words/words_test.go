package words

import (
	"strings"
	"testing"
)

func TestSplitting(t *testing.T) {
	for _, c := range []struct {
		split      func(string) []string
		text, want string
	}{
		{Split, "Don't poll, v2!", "Don t poll v2"},
		{Split, "⚠️ cafe\u0301 हिन्दी", "cafe\u0301 हिन्दी"},
		{Split, "使用Redis缓存", "使用Redis缓存"},
		{Split, "--", ""},
		{ForSearch, "使用Redis缓存, ok", "使 用 Redis 缓 存 ok"},
		{InName, "src/oldAPI/use_HTTP2.test.ts", "src old api use http2 test ts"},
	} {
		if got := strings.Join(c.split(c.text), " "); got != c.want {
			t.Errorf("%q: got %q, want %q", c.text, got, c.want)
		}
	}
}
