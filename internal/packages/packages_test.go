package packages

import (
	"strings"
	"testing"

	"ctxjournal/internal/files"
)

func TestHolding(t *testing.T) {
	for _, c := range []struct{ name, files, folder, want string }{
		{"one package at the top", "go.mod src/services/auth/a.go src/services/mail/a.go", "src/services/auth", ""},
		{"one package in a folder", "app/package.json app/src/a.ts docs/a.md", "app/src", ""},
		{"a workspace with one package", "package.json packages/api/package.json packages/README.md", "packages/api", ""},
		{"folders of a group", "packages/api/src/a.go packages/web/a.ts", "packages/api/src", "packages/api"},
		{"the group itself", "packages/api/a.go packages/web/a.ts", "packages", ""},
		{"two groups", "apps/shop/a.ts libs/ui/a.ts", "libs/ui", "libs/ui"},
		{"manifests side by side", "backend/go.mod frontend/package.json", "backend", "backend"},
		{"a package below the top one", "go.mod web/package.json", "web", "web"},
		{"a package in a package", "packages/api/go.mod packages/api/client/go.mod", "packages/api/client", "packages/api/client"},
		{"a project file", "src/Api/Api.csproj src/Web/Web.csproj", "src/Api", "src/Api"},
		{"test data", "go.mod testdata/old/go.mod", "testdata/old", ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			draft := files.NewDraft(files.Tree(t.TempDir()))
			for file := range strings.FieldsSeq(c.files) {
				if err := draft.Write(file, ""); err != nil {
					t.Fatal(err)
				}
			}
			if got := NewFinder(draft).Holding(c.folder); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}
