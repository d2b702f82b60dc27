package words

import (
	"fmt"
	"slices"
	"testing"
)

func TestResembling(t *testing.T) {
	for _, c := range []struct {
		a, b string
		want bool
	}{
		{"The importer must run at night.", "The importer can run at night or by day.", true},
		{"Never cache prices in the browser.", "Always cache prices in the browser.", true},
		{"Use uv, not pip.", "Use pip, not uv.", true},
		{"Uploads time out after 30 seconds.", "Uploads time out after 90 seconds.", true},
		{"Keep sessions in Redis", "Keep sessions in Postgres", true},
		{"集成测试必须串行运行", "集成测试可以并行运行", true},
		{"Les migrations doivent passer avant le déploiement.", "Les migrations doivent passer après le déploiement.", true},
		{"Always run the linter before you push.", "Always run the migrations before you deploy.", false},
		{"Use tabs in Makefiles.", "Use bash in Makefiles.", false},
		{"Unit tests need no network.", "Unit tests live beside their package, in files named for it.", false},
		{"Les tests de la base sont lents.", "Les journaux de la base sont énormes.", false},
		{"ログは毎晩削除されます", "テストは並列で実行されます", false},
		{"Lesson 1", "Lesson 2", false},
		{"", "…", false},
	} {
		if got := slices.Equal(NewCollection([]string{c.a, c.b}).Resembling(1), []int{0}); got != c.want {
			t.Errorf("%q resembles %q: %v, want %v", c.a, c.b, got, c.want)
		}
	}
}

func TestATemplateIsNoResemblance(t *testing.T) {
	var texts []string
	for i := range 30 {
		texts = append(texts, fmt.Sprintf("Service number%d needs its own database role.", i))
	}
	if got := NewCollection(texts).Resembling(3); len(got) > 0 {
		t.Errorf("it resembles %v", got)
	}
}

func TestEachTextOfALargeCollectionFindsItsTwin(t *testing.T) {
	var texts []string
	for i := range 2 * maxSearches {
		texts = append(texts, fmt.Sprintf("Queue%d feeds Worker%[1]d.", i/2))
	}
	c := NewCollection(texts)
	for i := range texts {
		if got := c.Resembling(i); !slices.Equal(got, []int{i ^ 1}) {
			t.Fatalf("text %d resembles %v", i, got)
		}
	}
}
