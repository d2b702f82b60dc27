package adr

import (
	"fmt"
	"path"
	"strings"

	"ctxjournal/internal/files"
	"ctxjournal/internal/text"
)

// tool is a program for keeping records, whose settings name their folder.
type tool struct {
	file   string
	key    string // of the setting; "" when the file holds only the path
	serial serial // of its names, for a folder that has no record yet
}

// numberWidth is how many digits the tools that number their records write.
const numberWidth = 4

var tools = [...]tool{
	{".adr-dir", "", number},                      // adr-tools
	{".log4brains.yml", "adrFolder", compactDate}, // one for the project, then one for each package
	{".adr.json", "path", number},                 // phodal/adr
}

// setting is a key and its value, in YAML or JSON.
var setting = text.Pattern(`(?m)(?:^[ \t-]*|[{,][ \t]*)"?(\w+)"?[ \t]*:[ \t]*(?:"([^"]*)"|'([^']*)'|([^\s#,{}][^\n#,}]*))`)

// folders returns the paths that the tool's settings give.
func (t tool) folders(settings string) []string {
	settings = strings.TrimPrefix(settings, text.BOM)
	if t.key == "" {
		return []string{text.Clean(settings)}
	}
	var named []string
	for _, match := range setting().FindAllStringSubmatch(settings, -1) {
		if match[1] == t.key {
			named = append(named, text.Clean(match[2]+match[3]+match[4]))
		}
	}
	return named
}

func (c *Catalog) addToolFolders() error {
	for _, t := range tools {
		settings, _, err := readIfFile(c.from, t.file)
		if err != nil {
			return err
		}
		for _, named := range t.folders(settings) {
			if err := c.addToolFolder(t, named); err != nil {
				return err
			}
		}
	}
	return nil
}

func (c *Catalog) addToolFolder(t tool, named string) error {
	dir := path.Clean(strings.ReplaceAll(named, `\`, "/"))
	if dir == "." { // the top holds other documents too, so the search must tell which are records
		return nil
	}
	if !files.Inside(dir) {
		return fmt.Errorf("%s: %q is not a folder inside the work tree; correct it, or set journal.decisions", t.file, named)
	}
	f, err := c.add(dir)
	if err == nil && len(f.names) == 0 && f.naming.serial == dashedDate {
		f.naming.serial, f.naming.width = t.serial, numberWidth
	}
	return err
}
