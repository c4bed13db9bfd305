package srcedit

import (
	"go/version"
	"os"
	"path/filepath"

	"golang.org/x/mod/modfile"
)

// Allows reports whether the file may use the language of a Go version such as
// "go1.26", going by its build constraint or else by the nearest go.mod.
func (p Place) Allows(goVersion string) bool {
	if p.file == nil {
		return false
	}
	if p.file.GoVersion != "" {
		return version.Compare(p.file.GoVersion, goVersion) >= 0
	}
	for dir := filepath.Dir(p.name); ; dir = filepath.Dir(dir) {
		if data, err := os.ReadFile(filepath.Join(dir, "go.mod")); err == nil {
			mod, err := modfile.ParseLax("go.mod", data, nil)
			return err == nil && mod.Go != nil && version.Compare("go"+mod.Go.Version, goVersion) >= 0
		}
		if dir == filepath.Dir(dir) {
			return false
		}
	}
}
