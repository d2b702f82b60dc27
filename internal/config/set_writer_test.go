package config

import (
	"testing"

	"ctxjournal/internal/files"
)

func TestSetWriter(t *testing.T) {
	for before, want := range map[string]string{
		"":                                     "[journal]\n\twriter = action\n",
		"[check]\r\nblock = true":              "[check]\r\nblock = true\r\n[journal]\r\n\twriter = action\r\n",
		"\ufeff[Journal] # ours":               "\ufeff[Journal] # ours\n\twriter = action\n",
		"[journal]\n Writer=\"hook\" ; why\n":  "[journal]\n Writer=\"action\" ; why\n",
		"[journal]\n# writer = hook\n":         "[journal]\n\twriter = action\n# writer = hook\n",
		"[journal]\nwriter = Action # as is\n": "[journal]\nwriter = Action # as is\n",
	} {
		draft := files.NewDraft(files.Tree(t.TempDir()))
		if err := draft.Write(File, before); err != nil {
			t.Fatal(err)
		}
		err := SetWriter(draft, WriterAction)
		if got, _ := draft.Read(File); err != nil || got != want {
			t.Errorf("%q gives %q, %v; want %q", before, got, err, want)
		}
	}
}
