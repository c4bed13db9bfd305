// Package cache keeps results on disk between runs.
//
// A cache only ever saves time. An entry that is damaged is a miss, a folder
// that cannot be written stores nothing, and runs may share one folder.
package cache

import (
	"bytes"
	"encoding/gob"
	"os"
	"path/filepath"
	"sync/atomic"

	store "honnef.co/go/tools/lintcmd/cache"
)

// A Cache is a folder of entries. A nil Cache holds nothing.
type Cache struct {
	dir     string
	disk    *store.DiskCache
	limit   int64
	written atomic.Int64
}

// Default opens $MCPLINT_CACHE, or else a folder in the user's cache folder.
// MCPLINT_CACHE=off turns caching off.
func Default() *Cache {
	dir := os.Getenv("MCPLINT_CACHE")
	switch dir {
	case "off":
		return nil
	case "":
		user, err := os.UserCacheDir()
		if err != nil {
			return nil
		}
		dir = filepath.Join(user, "mcplint")
	}
	return Open(dir)
}

// Open returns the cache in dir, or nil if there can be none.
func Open(dir string) *Cache {
	// Entries tell what private code looks like.
	if os.MkdirAll(dir, 0o700) != nil {
		return nil
	}
	disk, err := store.Open(dir)
	if err != nil {
		return nil
	}
	return &Cache{dir: dir, disk: disk, limit: sizeLimit}
}

// Get returns the entry for key, if there is one and it is whole.
func (c *Cache) Get(key Key) ([]byte, bool) {
	if c == nil {
		return nil, false
	}
	data, _, err := store.GetBytes(c.disk, store.ActionID(key))
	return data, err == nil
}

// Has reports whether Get is likely to find an entry, without reading it.
func (c *Cache) Has(key Key) bool {
	if c == nil {
		return false
	}
	_, _, err := store.GetFile(c.disk, store.ActionID(key))
	return err == nil
}

// Put stores an entry if it can.
func (c *Cache) Put(key Key, data []byte) {
	if c != nil && store.PutBytes(c.disk, store.ActionID(key), data) == nil {
		c.written.Add(int64(len(data)) + entryOverhead)
	}
}

// Load returns the value that [Store] has stored under key, if there is one.
func Load[T any](c *Cache, key Key) (value T, ok bool) {
	data, ok := c.Get(key)
	ok = ok && gob.NewDecoder(bytes.NewReader(data)).Decode(&value) == nil
	return value, ok
}

// Store stores a value if it can.
func Store[T any](c *Cache, key Key, value T) {
	var data bytes.Buffer
	if c != nil && gob.NewEncoder(&data).Encode(value) == nil {
		c.Put(key, data.Bytes())
	}
}
