package cache

import (
	"bytes"
	"os"
	"path/filepath"
	"strconv"
	"testing"
	"time"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func glob(t *testing.T, dir, pattern string) []string {
	t.Helper()
	names, err := filepath.Glob(filepath.Join(dir, pattern))
	must(t, err)
	return names
}

func TestKeyKeepsPartsApart(t *testing.T) {
	if NewKey("ab", "c") == NewKey("a", "bc") || NewKey("a") == NewKey("a", "") {
		t.Error("different parts give one key")
	}
}

func TestDamagedEntryIsAMissAndHeals(t *testing.T) {
	key, data := NewKey("k"), []byte("a summary")
	for _, pattern := range []string{"*/*-a", "*/*-d"} {
		for _, damage := range []string{"", "a sum", "a sumXary", "a summary and more"} {
			c := Open(t.TempDir())
			c.Put(key, data)
			must(t, os.WriteFile(glob(t, c.dir, pattern)[0], []byte(damage), 0o600))
			if got, ok := c.Get(key); ok {
				t.Errorf("%s holding %q: got %q", pattern, damage, got)
			}
			c.Put(key, data)
			if got, _ := c.Get(key); !bytes.Equal(got, data) {
				t.Errorf("%s holding %q: got %q after a new Put", pattern, damage, got)
			}
		}
	}
}

func TestUnusableFolderStoresNothing(t *testing.T) {
	// Files in place of folders refuse writes even from root.
	file := filepath.Join(t.TempDir(), "file")
	must(t, os.WriteFile(file, nil, 0o600))
	unwritable := Open(t.TempDir())
	for _, dir := range glob(t, unwritable.dir, "*") {
		must(t, os.Remove(dir))
		must(t, os.WriteFile(dir, nil, 0o600))
	}
	t.Setenv("MCPLINT_CACHE", "off")
	for _, c := range []*Cache{Open(file), unwritable, Default()} {
		c.Put(NewKey("k"), []byte("v"))
		c.Trim()
		if _, ok := c.Get(NewKey("k")); ok || c.Has(NewKey("k")) {
			t.Errorf("%+v has an entry", c)
		}
	}
}

func TestTrimKeepsTheNewestWithinTheLimit(t *testing.T) {
	const limit, runs = 1 << 20, 60
	dir := t.TempDir()
	Open(dir)
	stranger := filepath.Join(dir, "00", "notes-a")
	must(t, os.WriteFile(stranger, nil, 0o600))
	for i := range runs {
		c := Open(dir)
		c.limit = limit
		c.Put(NewKey(strconv.Itoa(i)), bytes.Repeat([]byte{byte(i)}, 50<<10))
		c.Trim()
		var size int64
		for _, name := range glob(t, dir, "*/*") {
			info, err := os.Stat(name)
			must(t, err)
			must(t, os.Chtimes(name, time.Time{}, info.ModTime().Add(-time.Minute)))
			size += info.Size()
		}
		if size > limit {
			t.Fatalf("run %d leaves %d bytes", i, size)
		}
	}
	if c := Open(dir); c.Has(NewKey("0")) || !c.Has(NewKey(strconv.Itoa(runs-1))) {
		t.Error("the wrong entries were removed")
	}
	if _, err := os.Stat(stranger); err != nil {
		t.Error("a file that is no entry was removed")
	}
}
