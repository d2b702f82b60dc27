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

// write may fail unheard: that only costs a later hook some time, or makes it repeat itself.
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
			isOldStore := entry.IsDir() && isOld(location) && (isOld(index) || !files.OnDisk(index))
			if isOldStore || strings.HasPrefix(entry.Name(), conversationPrefix) && isOld(location) {
				_ = os.RemoveAll(location)
			}
		}
	}
}

func digest(s string) string {
	sum := sha256.Sum256([]byte(s))
	return hex.EncodeToString(sum[:8])
}

const conversationPrefix = "conversation-"

// Conversation is the set of things that one agent or subagent has been given. Only hashes of their keys are stored.
type Conversation struct {
	store Store
	file  string
	had   map[string]bool
	added []string
	mode  int // of opening the file to save it
}

// Conversation reads what the agent behind an event has. At a start or a compaction, that is nothing.
// Without a session, there is no telling conversations apart, and nothing is kept.
func (s Store) Conversation(client *Client, e Event) *Conversation {
	c := &Conversation{store: s, had: map[string]bool{}, mode: os.O_APPEND}
	c.file = conversationPrefix + digest(client.Name+"\n"+e.Session+"\n"+e.Subagent)
	if e.Session == "" {
		c.store = Store{}
	}
	if e.Moment == Start || e.Moment == Compacting {
		c.mode = os.O_TRUNC
		return c
	}
	for hash := range strings.FieldsSeq(c.store.read(c.file)) {
		c.had[hash] = true
	}
	return c
}

// IsKept reports whether the next hook will know what is added now.
func (c *Conversation) IsKept() bool { return c.store.dir != "" }

// Has reports whether a key has been added.
func (c *Conversation) Has(key string) bool { return c.had[digest(key)] }

// Add notes that the agent has something.
func (c *Conversation) Add(key string) {
	if hash := digest(key); !c.had[hash] {
		c.had[hash], c.added = true, append(c.added, hash)
	}
}

// Save stores what was added.
func (c *Conversation) Save() {
	if len(c.added) > 0 {
		c.store.write(c.file, strings.Join(c.added, "\n")+"\n", c.mode)
	}
}
