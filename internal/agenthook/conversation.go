package agenthook

import (
	"os"
	"strings"
)

const conversationPrefix = "conversation-"

// Conversation is the set of things that one agent or subagent has been given. Only hashes of their keys are stored.
type Conversation struct {
	store Store
	file  string
	had   map[string]bool
	added []string
	mode  int // os.O_APPEND, or os.O_TRUNC to save over what the file has
}

// Conversation reads what the agent behind an event has. At a start or a compaction, that is nothing.
// Without a session id, conversations cannot be told apart, so nothing is kept.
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
