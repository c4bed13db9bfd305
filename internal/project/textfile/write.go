package textfile

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// A File is the new contents for a path.
type File struct {
	Path string
	Data []byte
}

// Write replaces or creates the files. Whenever the process dies, each is whole,
// old or new, and none changes unless all could be written out. An existing file
// keeps its permissions, and a symbolic link its target.
func Write(files ...File) error {
	var temporaries, targets []string
	defer func() {
		for _, name := range temporaries {
			_ = os.Remove(name) // gone already, unless something failed
		}
	}()
	for _, file := range files {
		target, err := filepath.EvalSymlinks(file.Path)
		if err != nil {
			if _, linkErr := os.Readlink(file.Path); linkErr == nil {
				return fmt.Errorf("writing %s: the symbolic link leads nowhere: %w", file.Path, err)
			}
			target = file.Path
		}
		// The go command ignores a name that starts with a dot, should one be left behind.
		temporary := filepath.Join(filepath.Dir(target), ".mcplint-"+rand.Text()+".tmp")
		temporaries, targets = append(temporaries, temporary), append(targets, target)
		if err := writeTemporary(temporary, target, file.Data); err != nil {
			return fmt.Errorf("writing %s: %w", file.Path, err)
		}
	}
	for i, target := range targets {
		if err := os.Rename(temporaries[i], target); err != nil {
			return err
		}
	}
	return nil
}

func writeTemporary(temporary, target string, data []byte) error {
	old, err := os.Stat(target)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	f, err := os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	if old != nil {
		err = f.Chmod(old.Mode().Perm())
	}
	_, writeErr := f.Write(data)
	return errors.Join(err, writeErr, f.Sync(), f.Close())
}
