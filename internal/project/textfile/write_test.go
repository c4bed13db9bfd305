//go:build unix

package textfile_test

import (
	"os"
	"testing"

	"github.com/mcplint/mcplint/internal/project/textfile"
)

func TestWrite(t *testing.T) {
	t.Chdir(t.TempDir())
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	holds := func(name, want string) {
		t.Helper()
		if got, err := os.ReadFile(name); err != nil || string(got) != want {
			t.Errorf("%s: got %q, %v; want %q", name, got, err, want)
		}
	}
	must(os.WriteFile("target", []byte("old"), 0o600))
	must(os.Symlink("target", "link"))
	must(os.Link("target", "inode"))

	if textfile.Write(textfile.File{Path: "link", Data: []byte("new")}, textfile.File{Path: "missing/file"}) == nil {
		t.Error("wrote into a missing folder")
	}
	holds("target", "old")

	must(os.Symlink("nowhere", "dangling"))
	if textfile.Write(textfile.File{Path: "dangling"}) == nil {
		t.Error("replaced a link that leads nowhere")
	}
	must(os.Remove("dangling"))

	must(textfile.Write(textfile.File{Path: "link", Data: []byte("new")}))
	holds("target", "new")
	holds("inode", "old") // replaced, not written in place
	info, err := os.Stat("target")
	must(err)
	if info.Mode().Perm() != 0o600 {
		t.Errorf("the mode is now %v", info.Mode())
	}
	if entries, _ := os.ReadDir("."); len(entries) != 3 {
		t.Errorf("left behind: %v", entries)
	}
}
