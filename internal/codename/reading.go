package codename

import (
	"strconv"
	"strings"

	"ctxjournal/internal/cache"
)

// reading is what a version of a file has of some names.
type reading struct {
	size  int // of the version, in bytes
	roles map[string]Role
}

// encode writes the size, and then each name and its role, with spaces between.
func (r reading) encode() string {
	fields := []string{strconv.Itoa(r.size)}
	for name, role := range r.roles {
		fields = append(fields, name, strconv.Itoa(int(role)))
	}
	return strings.Join(fields, " ")
}

func decodeReading(encoded string) reading {
	fields := strings.Fields(encoded)
	r := reading{roles: map[string]Role{}}
	r.size, _ = strconv.Atoi(fields[0])
	for i := 1; i+1 < len(fields); i += 2 {
		role, _ := strconv.Atoi(fields[i+1])
		r.roles[fields[i]] = Role(role)
	}
	return r
}

// readingKey is the key of a reading in the cache. The file's path counts, since a test defines less than a source file does.
func readingKey(file, blob string, wanted *set) string {
	return cache.Key("roles", file, blob, wanted.key)
}

// readVersions looks for names in the versions that some changes replaced. One that is too large, or cannot be read, has a zero reading.
func (h *history) readVersions(changes []edit, wanted *set) ([]reading, error) {
	readings := make([]reading, len(changes))
	var places []int // of those that the cache lacks
	var blobs []string
	for i, e := range changes {
		if encoded, known := h.Cache.Get(readingKey(e.Path, e.Old, wanted)); known {
			readings[i] = decodeReading(encoded)
		} else {
			places, blobs = append(places, i), append(blobs, e.Old)
		}
	}
	return readings, h.Repo.EachBlob(blobs, largestFile, func(i int, content []byte) {
		e := changes[places[i]]
		readings[places[i]] = reading{len(content), wanted.rolesIn(e.Path, content)}
		h.Cache.Put(readingKey(e.Path, e.Old, wanted), readings[places[i]].encode())
	})
}

// roleInBlob returns the role of a tracer's name in a version of a file.
func (t tracer) roleInBlob(file, blob string) Role {
	key := readingKey(file, blob, t.wanted)
	if encoded, known := t.Cache.Get(key); known {
		return decodeReading(encoded).roles[t.name]
	}
	misses := t.misses
	content := t.blob(blob)
	found := reading{len(content), t.wanted.rolesIn(file, []byte(content))}
	if t.misses == misses {
		t.Cache.Put(key, found.encode())
	}
	return found.roles[t.name]
}
