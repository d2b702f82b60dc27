package report

import (
	"fmt"
	"hash/fnv"
	"io"
	"net/url"
)

type sarifLog struct {
	Schema  string     `json:"$schema"`
	Version string     `json:"version"`
	Runs    []sarifRun `json:"runs"`
}

type sarifRun struct {
	Tool struct {
		Driver struct {
			Name  string      `json:"name"`
			Rules []sarifRule `json:"rules"`
		} `json:"driver"`
	} `json:"tool"`
	ColumnKind string        `json:"columnKind"`
	Results    []sarifResult `json:"results"`
}

type sarifText struct {
	Text string `json:"text"`
}

type sarifRule struct {
	ID    Rule      `json:"id"`
	Short sarifText `json:"shortDescription"`
	Full  sarifText `json:"fullDescription"`
	Help  sarifText `json:"help"`
}

type sarifResult struct {
	RuleID       Rule             `json:"ruleId"`
	Level        Severity         `json:"level"`
	Message      sarifText        `json:"message"`
	Locations    [1]sarifLocation `json:"locations"`
	Fingerprints struct {
		Line   string `json:"primaryLocationLineHash,omitempty"` // code scanning's own; its upload fills in one that is missing
		Target string `json:"ctxjournalTarget/v1"`
	} `json:"partialFingerprints"`
}

type sarifLocation struct {
	Physical struct {
		Artifact struct {
			URI string `json:"uri"`
		} `json:"artifactLocation"`
		Region sarifRegion `json:"region"`
	} `json:"physicalLocation"`
}

type sarifRegion struct {
	StartLine   int `json:"startLine"`
	StartColumn int `json:"startColumn"`
	EndLine     int `json:"endLine"`
	EndColumn   int `json:"endColumn"`
}

// WriteSARIF prints a SARIF 2.1.0 log with every field that GitHub's code scanning requires.
func WriteSARIF(w io.Writer, rules []Description, findings []Finding) error {
	run := sarifRun{ColumnKind: "unicodeCodePoints", Results: make([]sarifResult, len(findings))}
	run.Tool.Driver.Name = "ctxjournal"
	for _, d := range rules {
		run.Tool.Driver.Rules = append(run.Tool.Driver.Rules, sarifRule{d.Name, sarifText{d.Summary}, sarifText{d.Summary + "."}, sarifText{d.Remedy}})
	}
	repeats, hashesOf := map[uint64]int{}, map[string][]string{}
	for i, f := range findings {
		result := &run.Results[i]
		result.RuleID, result.Level, result.Message = f.Rule, f.Severity, sarifText{f.Message}
		place := &result.Locations[0].Physical
		place.Artifact.URI = (&url.URL{Path: f.File}).String()
		place.Region = sarifRegion{max(f.Line, 1), max(f.Column, 1), max(f.Line, 1), f.endColumn()}

		if f.content != "" {
			if hashesOf[f.File] == nil {
				hashesOf[f.File] = lineHashes(f.content)
			}
			if hashes := hashesOf[f.File]; f.Line <= len(hashes) {
				result.Fingerprints.Line = hashes[f.Line-1]
			}
		}

		// This fingerprint leaves the line out, so it outlives any edit around the target.
		hash := fnv.New64a()
		fmt.Fprint(hash, f.Rule, "\x00", f.File, "\x00", f.Target)
		repeats[hash.Sum64()]++
		result.Fingerprints.Target = fmt.Sprintf("%016x:%d", hash.Sum64(), repeats[hash.Sum64()])
	}
	return EncodeJSON(w, sarifLog{"https://json.schemastore.org/sarif-2.1.0.json", "2.1.0", []sarifRun{run}})
}
