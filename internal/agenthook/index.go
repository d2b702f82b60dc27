package agenthook

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// Index is the journal as a hook needs it. Making one reads the whole journal and asks git, which is too slow for each tool call.
// So it is stored, and used until something that it was made from changes.
type Index struct {
	Day    string            // on which it was made, since entries expire
	Stamps map[string]string // the Stamp of each location that was read for it
	Head   string            // the stamps of the files that change with HEAD
	Names  string            // a hash of the names of the tracked files
	Moves  map[string]string // where each absent path that an entry names is now; "" for nowhere
	Pages  []Page            // the top page first
	Notes  []Note            `json:"-"` // newest first
}

// Page is a memory file.
type Page struct {
	Path   string
	Folder string // that it is for; "" for the top
	Ended  []int  // the lines of the bullets that no longer hold
}

// Note is an entry, or a piece of hand-written text, that still holds. None of its fields has a tab or a line end.
type Note struct {
	Key  string
	Page string // the page that it belongs on; "" once it is pruned
	Line int    // on that page; 0 while it waits to land there

	Named   Paths // what its author said that it is about
	Touched Paths // what its commit changed

	Text string // for the agent
	Body string // what is searched
}

// Paths is a list of files and folders, joined by pathSeparator. A folder ends in "/".
type Paths string

const pathSeparator = "\x1f"

// JoinPaths makes a list.
func JoinPaths(paths []string) Paths { return Paths(strings.Join(paths, pathSeparator)) }

// Cover reports whether a file is one of the paths, or lies in one of them.
func (p Paths) Cover(file string) bool {
	for path := range strings.SplitSeq(string(p), pathSeparator) {
		if path == file || strings.HasSuffix(path, "/") && strings.HasPrefix(file, path) {
			return true
		}
	}
	return false
}

// Stamp is a text that changes when a file does, or when a folder gains or loses a name.
func Stamp(location string) string {
	info, err := os.Stat(location)
	if err != nil {
		return ""
	}
	if !info.IsDir() {
		return fmt.Sprint(info.Size(), info.ModTime().UnixNano())
	}
	entries, _ := os.ReadDir(location)
	var names strings.Builder
	for _, entry := range entries {
		names.WriteString(entry.Name() + "/")
	}
	return digest(names.String())
}

// HasSameFiles reports whether each location that was read for the index is still the same.
func (x *Index) HasSameFiles() bool {
	for location, stamp := range x.Stamps {
		if Stamp(location) != stamp {
			return false
		}
	}
	return true
}

// The stored index is a line of JSON, a line of fields between tabs for each note, and an end mark.
// JSON for the notes too would take longer to read than all the rest of a hook.
const (
	indexFile = "index-1"
	indexEnd  = "end"
)

// Index returns the stored index, or nil.
func (s Store) Index() *Index {
	header, lines, _ := strings.Cut(s.read(indexFile), "\n")
	x := &Index{Notes: make([]Note, 0, strings.Count(lines, "\n"))}
	if json.Unmarshal([]byte(header), x) != nil {
		return nil
	}
	for line := range strings.SplitSeq(lines, "\n") {
		if line == indexEnd {
			return x
		}
		var fields [7]string
		for i := range fields {
			fields[i], line, _ = strings.Cut(line, "\t")
		}
		number, _ := strconv.Atoi(fields[2])
		x.Notes = append(x.Notes, Note{
			Key: fields[0], Page: fields[1], Line: number, Named: Paths(fields[3]), Touched: Paths(fields[4]), Text: fields[5], Body: fields[6],
		})
	}
	return nil // a kill or a full disk cut it short
}

// SaveIndex stores an index. Since that is due at least once a day, it also clears old state away.
func (s Store) SaveIndex(x *Index) {
	if s.dir == "" {
		return
	}
	header, _ := json.Marshal(x) // it holds only strings and numbers
	lines := append(make([]string, 0, len(x.Notes)+2), string(header))
	for _, n := range x.Notes {
		lines = append(lines, strings.Join([]string{n.Key, n.Page, strconv.Itoa(n.Line), string(n.Named), string(n.Touched), n.Text, n.Body}, "\t"))
	}
	s.write(indexFile, strings.Join(append(lines, indexEnd), "\n"), os.O_TRUNC)
	s.removeOld()
}

// DropIndex deletes a work tree's stored index, which may hold text that has been forgotten.
func DropIndex(tempDir, workTree string) {
	_ = os.Remove(filepath.Join(storeDir(tempDir, workTree), indexFile)) // usually there is none
}
