package pathhistory

import (
	"cmp"
	"errors"
	"hash/maphash"
	"io/fs"

	"ctxjournal/internal/cache"
	"ctxjournal/internal/git"
)

// blobCache reads blobs, remembers the latest, and notes when one is missing.
type blobCache struct {
	Cache *cache.File // what earlier runs learned; may be nil

	objects      *git.Repo
	texts        *cache.Cache[version, versionText]
	fingerprints *cache.Cache[string, fingerprint]
	seed         maphash.Seed
	copies       func(blob string) int // how many files have it now
	misses       int                   // how often something asked for was not in this clone
	doubts       int                   // how often a name was not found, or a text was not simply its blob
	walkErr      error                 // the first failure to read commits or trees
	readErr      error                 // the first failure to read an object, other than its absence
	filterErr    error                 // the first failure of a smudge filter
}

// cachedBytes bounds the memory that texts take, and that fingerprints do.
const cachedBytes = 16 << 20

func newBlobCache(repo *git.Repo, copies func(string) int, known *cache.File) *blobCache {
	if copies == nil {
		copies = func(string) int { return 0 }
	}
	return &blobCache{
		Cache:        known,
		objects:      repo,
		texts:        cache.New[version](cachedBytes, func(v versionText) int { return len(v.content) }),
		fingerprints: cache.New[string](cachedBytes, func(f fingerprint) int { return 8 * cap(f.pieces) }),
		seed:         maphash.MakeSeed(),
		copies:       copies,
	}
}

// Incomplete reports whether anything that was asked for is missing from this clone.
func (b *blobCache) Incomplete() bool { return b.misses > 0 }

// load reads a blob that history names, so one that is absent counts as a miss.
func (b *blobCache) load(id string) string {
	object, found := b.lookUp(id)
	if !found {
		b.misses++
	}
	return object.Data
}

// lookUp reads an object that need not exist. If git fails, it finds nothing, and Err says why.
func (b *blobCache) lookUp(name string) (git.Object, bool) {
	object, err := b.objects.Object(name)
	if err != nil {
		b.doubts++
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		b.readErr = cmp.Or(b.readErr, err)
	}
	return object, err == nil
}

// failedWalk notes that commits or trees could not be read.
func (b *blobCache) failedWalk(err error) {
	b.misses++
	b.walkErr = cmp.Or(b.walkErr, err)
}

// Err is a failure of git that this clone's missing objects do not explain. With one, no answer can be trusted.
func (b *blobCache) Err() error {
	if b.readErr == nil && b.walkErr != nil && !b.objects.LacksTrees() {
		return b.walkErr
	}
	return b.readErr
}
