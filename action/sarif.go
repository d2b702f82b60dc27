package action

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"

	"ctxjournal/internal/check"
	"ctxjournal/internal/config"
	"ctxjournal/internal/files"
	"ctxjournal/internal/report"
)

// writeSARIF writes the file that the input sarif names, if it names one. Code scanning closes each alert of a branch that an
// upload lacks, so only a proposed change is limited to what it breaks.
func (j *job) writeSARIF() (err error) {
	if j.in.sarif == "" {
		return nil
	}
	findings := j.outcome.routes.Findings
	if !j.event.proposesChange() {
		findings, err = j.allFindings()
	}
	if err == nil {
		err = j.saveSARIF(findings)
	}
	if err != nil {
		return fmt.Errorf("writing %s: %w", j.in.sarif, err)
	}
	return nil
}

// allFindings checks the commit that the run is for, against all its history.
func (j *job) allFindings() ([]report.Finding, error) {
	commit := j.event.commit
	if !isCommit(commit) {
		return nil, fmt.Errorf("GITHUB_SHA is %q, which is no commit id", commit)
	}
	from := source{commit}
	if err := j.fetch(from); err != nil {
		return nil, err
	}
	_, err := j.deepen(from, 0, func() (bool, error) {
		isCut, err := j.repo.ReachesShallowEdge(commit, "--")
		return !isCut, err
	})
	if err != nil {
		return nil, err
	}
	cfg, err := config.Load(j.repo.At(commit))
	if err != nil {
		return nil, err
	}
	result, err := check.Run(j.repo, check.Options{Config: cfg, Commit: commit})
	return result.Findings, err
}

func (j *job) saveSARIF(findings []report.Finding) error {
	location := j.in.sarif
	if filepath.IsLocal(location) { // the checkout's symlinks may be a stranger's
		inside, err := files.Tree(j.checkout.Root).Resolve(filepath.ToSlash(location))
		if err != nil {
			return err
		}
		location = inside
	}
	if !filepath.IsAbs(location) {
		location = filepath.Join(j.checkout.Root, location)
	}
	var sarif bytes.Buffer
	if err := report.WriteSARIF(&sarif, findings); err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(location), 0o777); err != nil {
		return err
	}
	return files.WriteFile(location, sarif.String(), 0o666)
}
