package config

import (
	"ctxjournal/internal/files"
	"ctxjournal/internal/text"
)

var (
	writerValue    = text.Pattern(`(?im)^((?:\x{feff}?\[journal\])?[ \t]*writer[ \t]*=[ \t]*"?)\w+`)
	journalSection = text.Pattern(`(?im)^\x{feff}?[ \t]*\[journal\].*\n`)
)

// SetWriter changes that one setting in a draft's settings file, and leaves the file's other bytes as they are.
func SetWriter(draft *files.Draft, writer Writer) error {
	if c, err := Load(draft); err != nil || c.Writer == writer {
		return err
	}
	content, _, err := files.ReadOrEmpty(draft, File)
	if err != nil {
		return err
	}
	if writerValue().MatchString(content) {
		return draft.Write(File, writerValue().ReplaceAllString(content, "${1}"+string(writer)))
	}
	eol := text.LineEnd(content)
	content = text.WithLastLineEnded(content, eol)
	if !journalSection().MatchString(content) {
		content += "[journal]" + eol
	}
	end := journalSection().FindStringIndex(content)[1]
	return draft.Write(File, content[:end]+"\twriter = "+string(writer)+eol+content[end:])
}
