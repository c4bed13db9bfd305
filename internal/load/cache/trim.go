package cache

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
)

const (
	sizeLimit = 512 << 20
	// entryOverhead is the disk space that an entry takes beyond its data.
	entryOverhead = 8 << 10
	// ledgerName is the file that holds how much has been written since the folder was last measured.
	ledgerName = "mcplint-written.txt"
)

// entryName guards other files, should the folder be shared with something else.
var entryName = regexp.MustCompile(`^[0-9a-f]{64}-[ad]$`)

// Trim keeps the folder under its size limit by removing the entries that have
// gone unused the longest. It reads the folder only when much has been written.
func (c *Cache) Trim() {
	if c == nil || c.written.Load() == 0 {
		return
	}
	ledger, slack := filepath.Join(c.dir, ledgerName), c.limit/8
	text, _ := os.ReadFile(ledger)
	written, _ := strconv.ParseInt(string(text), 10, 64)
	if written += c.written.Swap(0); written > slack {
		c.shrinkTo(c.limit - slack)
		written = 0
	}
	_ = os.WriteFile(ledger, strconv.AppendInt(nil, written, 10), 0o600)
}

func (c *Cache) shrinkTo(size int64) {
	type file struct {
		fs.FileInfo
		path string
	}
	var files []file
	names, _ := fs.Glob(os.DirFS(c.dir), "[0-9a-f][0-9a-f]/*")
	for _, name := range names {
		path := filepath.Join(c.dir, name)
		if info, err := os.Stat(path); err == nil && entryName.MatchString(info.Name()) {
			files = append(files, file{info, path})
		}
	}
	slices.SortFunc(files, func(a, b file) int { return b.ModTime().Compare(a.ModTime()) })
	for _, f := range files {
		if size -= f.Size() + entryOverhead/2; size < 0 {
			_ = os.Remove(f.path)
		}
	}
}
