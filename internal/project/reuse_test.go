package project

import (
	"os"
	"path/filepath"
	"testing"
)

func writeModule(t *testing.T, root, path string) {
	t.Helper()
	if err := os.WriteFile(filepath.Join(root, "go.mod"), []byte("module "+path+"\n"), 0o666); err != nil {
		t.Fatal(err)
	}
}

func TestOnlyAChangedModuleIsReadAgain(t *testing.T) {
	root, opener := t.TempDir(), new(Opener)
	open := func(modules Modules) *Module {
		module, err := modules(root)
		if err != nil {
			t.Fatal(err)
		}
		return module
	}
	writeModule(t, root, "a")
	snapshot := opener.Snapshot()
	first := open(snapshot)
	if open(opener.Snapshot()) != first {
		t.Error("unchanged files were parsed again")
	}
	writeModule(t, root, "b")
	if open(snapshot) != first {
		t.Error("a snapshot changed")
	}
	if got := open(opener.Snapshot()).Settings.Module; got != "b" {
		t.Errorf("a new snapshot has module %s", got)
	}
}

func TestOpenerKeepsABoundedNumberOfModules(t *testing.T) {
	opener := new(Opener)
	for range maxKept + 1 {
		root := t.TempDir()
		writeModule(t, root, "a")
		if _, err := opener.Holding(root); err != nil {
			t.Fatal(err)
		}
	}
	if len(opener.latest) > maxKept {
		t.Errorf("it keeps %d", len(opener.latest))
	}
}
