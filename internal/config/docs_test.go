package config

import (
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"testing"

	"ctxjournal/internal/files"
)

func manual(t *testing.T) string {
	t.Helper()
	content, err := os.ReadFile("../../docs/settings.md")
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func TestManualListsEachSettingWithItsDefault(t *testing.T) {
	var documented, known []string
	var fromManual Config
	for _, row := range regexp.MustCompile("(?m)^\\| `(\\w+\\.\\w+)` \\| (?:`(.*?)` )?\\|").FindAllStringSubmatch(manual(t), -1) {
		documented = append(documented, row[1])
		if row[2] == "" {
			continue
		}
		if err := fromManual.set(row[1], row[2]); err != nil {
			t.Error(err)
		}
	}
	for _, s := range fromManual.settings() {
		known = append(known, s.key)
	}
	if !slices.Equal(documented, known) {
		t.Errorf("docs/settings.md lists\n%v\nwant\n%v", documented, known)
	}
	if !reflect.DeepEqual(fromManual, Default()) {
		t.Errorf("docs/settings.md gives the defaults\n%+v\nwant\n%+v", fromManual, Default())
	}
}

func TestManualsExampleLoads(t *testing.T) {
	example := regexp.MustCompile("(?s)```ini\n(.*?)```").FindStringSubmatch(manual(t))[1]
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, File), []byte(example), 0o666); err != nil {
		t.Fatal(err)
	}
	got, err := Load(files.Tree(dir))
	if err != nil || got.MaxLines != 120 || !got.Block || !slices.Equal(got.Trailers, []string{"Learning", "Ruled-out"}) {
		t.Errorf("got %+v, %v", got, err)
	}
}
