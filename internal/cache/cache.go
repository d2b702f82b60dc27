// Package cache remembers answers: for one run in a bounded amount of memory, or between runs in a file of bounded size.
package cache

import "sync"

// Cache is a map that forgets its oldest entries once their sizes add up to more than a limit.
// It is safe for concurrent use.
type Cache[Key comparable, Value any] struct {
	limit  int
	sizeOf func(Value) int

	lock   sync.Mutex
	values map[Key]Value
	keys   []Key // oldest first
	size   int
}

// New returns a cache for values whose sizes add up to limit. Each entry also counts 1, so that empty values are bounded too.
func New[Key comparable, Value any](limit int, sizeOf func(Value) int) *Cache[Key, Value] {
	return &Cache[Key, Value]{limit: limit, sizeOf: sizeOf, values: map[Key]Value{}}
}

// OfCount returns a cache for a number of entries.
func OfCount[Key comparable, Value any](entries int) *Cache[Key, Value] {
	return New[Key](entries, func(Value) int { return 0 })
}

// Get returns the value of a key, if the cache has it.
func (c *Cache[Key, Value]) Get(key Key) (value Value, known bool) {
	c.lock.Lock()
	defer c.lock.Unlock()
	value, known = c.values[key]
	return value, known
}

// Add gives a key a value, unless it has one, and returns the value that it then has.
// A value that is over the limit by itself stays until the next is added.
func (c *Cache[Key, Value]) Add(key Key, value Value) Value {
	c.lock.Lock()
	defer c.lock.Unlock()
	if earlier, known := c.values[key]; known {
		return earlier
	}
	c.values[key], c.keys = value, append(c.keys, key)
	c.size += c.sizeOf(value) + 1
	for c.size > c.limit && len(c.keys) > 1 {
		oldest := c.keys[0]
		c.size -= c.sizeOf(c.values[oldest]) + 1
		delete(c.values, oldest)
		c.keys = c.keys[1:]
	}
	return value
}

// Load returns the value of a key, and calls find for one that the cache lacks. A failure is not remembered.
func (c *Cache[Key, Value]) Load(key Key, find func() (Value, error)) (Value, error) {
	if value, known := c.Get(key); known {
		return value, nil
	}
	value, err := find()
	if err != nil {
		return value, err
	}
	return c.Add(key, value), nil
}
