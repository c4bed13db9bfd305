package project

import (
	"os"
	"path/filepath"
	"strings"
)

// IsStandard reports whether the package in dir comes with Go, and so is rightly in no module.
// Its path alone cannot tell, since a module's need not have a dot either.
func IsStandard(importPath, dir string) bool {
	sources, found := strings.CutSuffix(filepath.ToSlash(dir), "/"+importPath)
	if !found {
		return false
	}
	_, err := os.Stat(filepath.Join(sources, "unsafe", "unsafe.go"))
	return err == nil
}
