package agenthook

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"ctxjournal/internal/files"
)

// keepState is how long a file of the store outlives its last change.
const keepState = 7 * 24 * time.Hour

// Store is what the hooks of one work tree keep between their runs: an Index, and each Conversation. It is in a folder
// of the user's own among the temporary files, since an agent's sandbox may make the git directory read-only.
// The zero Store keeps nothing.
type Store struct {
	dir    string
	unlock func()
}

// OpenStore waits for the work tree's other hooks, which a client may run side by side. The caller closes the result.
func OpenStore(ctx context.Context, tempDir, workTree string) (Store, error) {
	dir := storeDir(tempDir, workTree)
	own := filepath.Dir(dir)
	if err := os.Mkdir(own, 0o700); err != nil && !errors.Is(err, fs.ErrExist) {
		return Store{}, err
	}
	if info, err := os.Lstat(own); err != nil || !info.IsDir() || !isPrivate(info) {
		return Store{}, fmt.Errorf("%s is not a folder that only you can use", own)
	}
	unlock, err := files.Lock(ctx, dir)
	if err != nil {
		return Store{}, err
	}
	return Store{dir, unlock}, nil
}

func storeDir(tempDir, workTree string) string {
	return filepath.Join(tempDir, "ctxjournal-agents-"+strconv.Itoa(os.Getuid()), digest(workTree))
}

// Close lets the next hook go on.
func (s Store) Close() {
	if s.unlock != nil {
		s.unlock()
	}
}

// read returns a file of the store, or "".
func (s Store) read(name string) string {
	if s.dir == "" {
		return ""
	}
	content, _ := files.Tree(s.dir).Read(name)
	return content
}

// write saves a file of the store. It ignores a failure, which only costs a later hook some time, or makes it repeat itself.
func (s Store) write(name, content string, mode int) {
	if s.dir == "" {
		return
	}
	if file, err := os.OpenFile(filepath.Join(s.dir, name), os.O_WRONLY|os.O_CREATE|mode, 0o600); err == nil {
		_, _ = file.WriteString(content)
		_ = file.Close()
	}
}

// removeOld deletes this store's old conversations, and the stores of work trees that have not been used for as long.
func (s Store) removeOld() {
	isOld := func(location string) bool {
		info, err := os.Stat(location)
		return err == nil && time.Since(info.ModTime()) > keepState
	}
	for _, dir := range []string{s.dir, filepath.Dir(s.dir)} {
		entries, _ := os.ReadDir(dir)
		for _, entry := range entries {
			location := filepath.Join(dir, entry.Name())
			index := filepath.Join(location, indexFile)
			isIdleStore := entry.IsDir() && (isOld(index) || !files.OnDisk(index))
			isConversation := strings.HasPrefix(entry.Name(), conversationPrefix)
			if (isIdleStore || isConversation) && isOld(location) {
				_ = os.RemoveAll(location)
			}
		}
	}
}

func digest(s string) string {
	sum := sha256.Sum256([]byte(s))
	return hex.EncodeToString(sum[:8])
}
