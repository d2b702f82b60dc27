package action

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"

	"ctxjournal/internal/check"
	"ctxjournal/internal/files"
	"ctxjournal/internal/report"
)

// writeSARIF writes the file that the input sarif names, if it names one. Code scanning closes each alert of a branch that an
// upload lacks, so only a proposed change is limited to what it breaks.
func (j job) writeSARIF(o *outcome) (err error) {
	if j.in.sarif == "" {
		return nil
	}
	findings := o.routes.Findings
	if !j.event.proposesChange() {
		findings, err = allFindings(j.fetcher, j.event.commit)
	}
	if err == nil {
		err = saveSARIF(j.checkout.Root, j.in.sarif, findings)
	}
	if err != nil {
		return fmt.Errorf("writing %s: %w", j.in.sarif, err)
	}
	return nil
}

func saveSARIF(checkout, location string, findings []report.Finding) error {
	if filepath.IsLocal(location) { // the checkout's symlinks may be a stranger's
		inside, err := files.Tree(checkout).Resolve(filepath.ToSlash(location))
		if err != nil {
			return err
		}
		location = inside
	}
	location = files.From(checkout, location)
	var sarif bytes.Buffer
	if err := report.WriteSARIF(&sarif, check.Rules(), findings); err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(location), 0o777); err != nil {
		return err
	}
	return files.WriteFile(location, sarif.String(), 0o666)
}
