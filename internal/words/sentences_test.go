package words

import (
	"slices"
	"strings"
	"testing"
)

func TestSentenceEnds(t *testing.T) {
	for _, want := range [][]string{
		{"Pin Node 18.2.", " It's quick!", " Why?"},
		{"Use a queue, z. B. Redis vs. Kafka.", " Open a?B now."},
		{"先停止服务。", "再备份。"},
	} {
		line := strings.Join(want, "")
		var got []string
		start := 0
		for _, end := range SentenceEnds(line) {
			got, start = append(got, line[start:end]), end
		}
		if !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestNegates(t *testing.T) {
	for s, want := range map[string]bool{
		"Don’t push": true, "Anti-patterns": true, "Ne jamais pousser": true, "不要使用全局锁": true, "사용하지 마세요": true,
		"Notes on nodes": false, "Pass --no-verify": false, "不同的配置": false,
	} {
		if Negates(s) != want {
			t.Errorf("Negates(%q) is not %v", s, want)
		}
	}
}
