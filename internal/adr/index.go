package adr

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"ctxjournal/internal/files"
	"ctxjournal/internal/text"
)

// UpdateIndexes repeats in the tables and lists of a folder's records what the edits do to those records.
// It returns a line for each index that lacks a change.
func UpdateIndexes(draft *files.Draft, edits []files.Edit) (notes []string, err error) {
	byDir := map[string][]files.Edit{}
	for _, edit := range edits {
		if dir := path.Dir(edit.Path); isRecord(path.Base(edit.Path)) {
			byDir[dir] = append(byDir[dir], edit)
		}
	}
	for _, dir := range slices.Sorted(maps.Keys(byDir)) {
		found, err := findIndexes(draft, dir, byDir[dir])
		if err != nil {
			return nil, err
		}
		for _, x := range found {
			notes = append(notes, x.apply(byDir[dir])...)
			if err := draft.Write(x.file, x.String()); err != nil {
				return nil, err
			}
		}
	}
	return notes, nil
}

// index is a file that lists the records of a folder.
type index struct {
	file     string
	dir      string
	lines    []string        // with their line ends
	records  map[string]bool // the names in the folder, as far as the edits have been applied
	editable bool            // false for a generated file, and for MkDocs's settings
}

func (x *index) String() string { return strings.Join(x.lines, "") }

var generated = text.Pattern(`(?i)do not (?:edit|modify)|don't edit|auto-?generated|automatically generated`)

// findIndexes returns the indexes of a folder: in it, beside it, and in the navigation of MkDocs.
func findIndexes(from files.Snapshot, dir string, edits []files.Edit) ([]*index, error) {
	records, places := map[string]bool{}, []string{"mkdocs.yml"}
	for _, near := range slices.Compact([]string{dir, path.Dir(dir)}) {
		names, err := listIfFolder(from, near)
		if err != nil {
			return nil, err
		}
		for _, name := range names {
			if near == dir && isRecord(name) {
				records[name] = true
			}
			if mayBeIndex(name, dir, near != dir) {
				places = append(places, path.Join(near, name))
			}
		}
	}
	for _, edit := range edits {
		records[path.Base(edit.Path)] = true
		if edit.Create {
			delete(records, path.Base(edit.Path))
		}
	}
	var found []*index
	for _, file := range places {
		content, exists, err := readIfFile(from, file)
		if err != nil {
			return nil, err
		}
		x := &index{file: file, dir: dir, lines: slices.Collect(strings.Lines(content)), records: records}
		x.editable = IsDocument(file) && !generated().MatchString(strings.Join(slices.DeleteFunc(slices.Clone(x.lines), rowLead().MatchString), ""))
		isSymlinkToAnother := slices.ContainsFunc(found, func(other *index) bool { return other.String() == content })
		if exists && !isSymlinkToAnother && x.listsRecords() {
			found = append(found, x)
		}
	}
	return found, nil
}

// mayBeIndex reports whether a file in or beside a folder of records has a name that an index could have.
func mayBeIndex(name, dir string, isBeside bool) bool {
	isAboutRecords := isBeside && mayNameRecords(name) && !isTemplate(name)
	hasIndexName := indexName().MatchString(name) || stem(name) == path.Base(dir)
	return IsDocument(name) && (hasIndexName || isAboutRecords)
}

// listsRecords reports whether the file is an index, and not a page that only cites a few records.
func (x *index) listsRecords() bool {
	if len(x.records) == 0 {
		return x.isInFolder() && x.emptyTable() >= 0
	}
	listed := namesIn(x.rows())
	if x.isInFolder() && (len(listed) >= 3 || 2*len(listed) > len(x.records)) {
		return true
	}
	content, cited := x.String(), 0
	for name := range x.records {
		if listed[name] || strings.Contains(content, name) {
			cited++
		}
	}
	return cited >= 2 && 2*cited > len(x.records)
}

// apply repeats the edits in the index. It returns a line for each change that it could not make.
func (x *index) apply(edits []files.Edit) (notes []string) {
	gone := slices.DeleteFunc(slices.Clone(edits), func(edit files.Edit) bool { return !edit.Delete })
	if len(x.rows()) <= len(gone) { // a new row needs one of them for its model
		return append(x.addAndMark(edits), x.removeAll(gone)...)
	}
	return append(x.removeAll(gone), x.addAndMark(edits)...)
}

func (x *index) addAndMark(edits []files.Edit) (notes []string) {
	for _, edit := range edits {
		name := path.Base(edit.Path)
		after := Parse(edit.Path, edit.After)
		switch {
		case edit.Delete:
		case edit.Create && strings.Contains(x.String(), name): // its author added it
			x.records[name] = true
			x.setState(after)
		case edit.Create && x.editable && x.add(after):
			x.records[name] = true
		case edit.Create:
			notes = append(notes, fmt.Sprintf("%s lists the decision records, but was not updated; add %s to it", x.file, name))
		case after.State != Parse(edit.Path, edit.Before).State && !x.setState(after):
			notes = append(notes, fmt.Sprintf("%s lists the decision records, but was not updated; %s is now %s", x.file, name, strings.ToLower(after.State.String())))
		}
	}
	return notes
}

func (x *index) removeAll(gone []files.Edit) (notes []string) {
	for _, edit := range gone {
		if !x.remove(path.Base(edit.Path)) { // without its name, which may hold a secret
			notes = append(notes, fmt.Sprintf("%s still names a decision record that is gone; take it out", x.file))
		}
	}
	return notes
}

// add puts a record's row in the one table or list that has nearly all records, and reports whether it could.
// Where they are grouped, its place is unknown.
func (x *index) add(r Record) bool {
	all := x.rows()
	if at := x.emptyTable(); len(all) == 0 && at >= 0 {
		x.insert(at+1, x.firstRow(at, r))
		return true
	}
	rows := x.longestRun(all)
	listed := namesIn(rows)
	others := slices.DeleteFunc(slices.Clone(all), func(other row) bool { return listed[other.name] })
	if len(rows) == 0 || len(others)*10 > len(rows) {
		return false
	}
	model, at := rows[len(rows)-1], rows[len(rows)-1].end
	if newestFirst := len(rows) > 1 && isLater(rows[0].name, rows[1].name) && isLater(rows[0].name, model.name); newestFirst {
		model, at = rows[0], rows[0].line
	}
	line, written := x.rowLike(model, r)
	if written {
		x.insert(at, line)
	}
	return written
}

func namesIn(rows []row) map[string]bool {
	names := map[string]bool{}
	for _, r := range rows {
		names[r.name] = true
	}
	return names
}

func isLater(a, b string) bool { return cmp.Or(numberIn(a)-numberIn(b), strings.Compare(a, b)) > 0 }

func (x *index) insert(at int, line string) {
	eol := text.LineEnd(x.lines[0])
	if at > 0 && !strings.HasSuffix(x.lines[at-1], "\n") { // the file has no final line end
		x.lines[at-1], eol = x.lines[at-1]+eol, ""
	}
	x.lines = slices.Insert(x.lines, at, line+eol)
}

// remove takes out a record's rows, and reports whether the index no longer names it.
func (x *index) remove(name string) bool {
	for _, row := range slices.Backward(x.rows()) {
		if row.name != name || !x.editable || !x.isWhole(row) {
			continue
		}
		if row.line > 0 && !strings.HasSuffix(x.lines[row.end-1], "\n") {
			x.lines[row.line-1] = strings.TrimRight(x.lines[row.line-1], "\r\n")
		}
		x.lines = slices.Delete(x.lines, row.line, row.end)
	}
	delete(x.records, name)
	return !strings.Contains(x.String(), name)
}

// setState updates a record's status, and reports whether the index now agrees with it. One that shows no status always does.
func (x *index) setState(r Record) bool {
	agrees := true
	for _, row := range x.rows() {
		if row.name != path.Base(r.Path) {
			continue
		}
		line := x.withState(row, r.State)
		if x.editable {
			x.lines[row.line] = line
		}
		isUpToDate := x.lines[row.line] == line && x.isWhole(row) && !x.isUnderStatusHeading(row)
		agrees = agrees && isUpToDate
	}
	return agrees
}

// isUnderStatusHeading reports whether the row's place in the file, and not a cell, gives its status.
func (x *index) isUnderStatusHeading(r row) bool {
	for _, line := range slices.Backward(x.lines[:r.line]) {
		if line[0] == '#' || line[0] == '=' {
			return statusWord().MatchString(line)
		}
	}
	return false
}
