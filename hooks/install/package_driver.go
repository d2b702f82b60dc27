package install

import (
	"path"
	"strings"

	"ctxjournal/internal/config"
	"ctxjournal/internal/files"
	"ctxjournal/internal/text"
)

// Packages' pages come and move with a pull, so no clone can list them. The committed attributes give them a macro instead,
// which only a clone with the driver defines. That driver leaves a file with no page's marker to git.

func packageDriver() driver { return driver{kind: "package"} }

// DraftPackageAttributes drafts the attributes of the page in a folder. They stand in that folder, so they move with it,
// and two branches that each add a page do not conflict.
func (p Plan) DraftPackageAttributes(draft *files.Draft, folder string) error {
	if p.clone.logIsFiltered {
		return draftPackageMacro(draft)
	}
	file, pattern := path.Join(folder, attributesFile), attributePattern(config.PackagePage)
	content, _, err := files.ReadOrEmpty(draft, file)
	if err == nil && !setsMerge(content, pattern) {
		err = draft.Write(file, withLines(content, text.LineEnd(content), pattern+" merge=union "+packageDriver().name()))
	}
	if err != nil {
		return err
	}
	return draftPackageMacro(draft)
}

// draftPackageMacro gives the macro to every file of that name. In a merge git reads only our side's attributes,
// which know nothing of a folder that the other side has moved. The line goes first, so that any other outranks it.
func draftPackageMacro(draft *files.Draft) error {
	line := "*/**/" + config.PackagePage + " " + packageDriver().name()
	content, _, err := files.ReadOrEmpty(draft, attributesFile)
	if err != nil || strings.Contains(content, line) {
		return err
	}
	body := strings.TrimPrefix(content, text.BOM)
	return draft.Write(attributesFile, strings.TrimSuffix(content, body)+line+text.LineEnd(content)+body)
}

// MergesPackagePages reports whether this clone has the driver for packages' pages, which an older init did not install.
func (c *Clone) MergesPackagePages() bool {
	return c.setting(packageDriver().section()+".driver") != ""
}
