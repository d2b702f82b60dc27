package main

import (
	"ctxjournal/journal"
	"ctxjournal/journal/eventlog"
)

type entriesJSON struct {
	Entries []entryJSON `json:"entries"`
}

type entryJSON struct {
	ID      string         `json:"id"`
	Kind    eventlog.Kind  `json:"kind"`
	Date    string         `json:"date"`
	Text    string         `json:"text"`
	State   eventlog.State `json:"state"`
	Commit  string         `json:"commit"`
	Reverts []string       `json:"reverts"`
	Paths   []string       `json:"paths"`
}

func newEntryJSON(e *eventlog.Entry) entryJSON {
	return entryJSON{ID: e.ID, Kind: e.Kind, Date: e.Day, Text: e.Text, State: e.State, Reverts: []string{}, Paths: append([]string{}, e.Paths()...)}
}

func rowsJSON(rows []journal.Row) entriesJSON {
	report := entriesJSON{Entries: make([]entryJSON, len(rows))}
	for i, row := range rows {
		entry := newEntryJSON(row.Entry)
		entry.Commit, entry.Date = row.Commit.ID, eventlog.Day(row.Commit.When)
		for _, undone := range row.Reverts {
			entry.Reverts = append(entry.Reverts, undone.ID)
		}
		report.Entries[i] = entry
	}
	return report
}
