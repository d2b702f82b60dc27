package report

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf16"
)

// lineHashes gives each line of a file the fingerprint that code scanning computes for it: a hash of the 100 UTF-16 units from
// the line's start, less spaces and tabs, and a count of the lines so far with that hash. Its upload warns of any other value.
func lineHashes(content string) []string {
	const window, factor, endOfFile = 100, 37, 0xffff
	plain := strings.NewReplacer("\r\n", "\n", "\r", "\n", " ", "", "\t", "").Replace(content)
	units := append(utf16.Encode([]rune(plain)), endOfFile)
	padded := slices.Concat(units, make([]uint16, window))
	var hashes []string
	seen := map[uint64]int{}
	for start := range units {
		if start > 0 && units[start-1] != '\n' {
			continue
		}
		var hash uint64
		for _, unit := range padded[start : start+window] {
			hash = hash*factor + uint64(unit)
		}
		seen[hash]++
		hashes = append(hashes, fmt.Sprintf("%x:%d", hash, seen[hash]))
	}
	return hashes
}
