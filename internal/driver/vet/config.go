package vet

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"

	"github.com/mcplint/mcplint/internal/project"
)

// A unit is the go command's description of one package.
type unit struct {
	ID, Dir, ImportPath, GoVersion string
	Module                         struct{ Path, Version string } // since Go 1.27
	ModulePath, ModuleVersion      string                         // until Go 1.26
	GoFiles                        []string
	ImportMap                      map[string]string // import path → package path
	PackageFile                    map[string]string // package path → export data
	PackageVetx                    map[string]string // package path → facts
	VetxOnly                       bool              // it is only a dependency of what was asked for
	VetxOutput, Stdout, FixArchive string
}

const unknownConfig = "this go command describes packages in a way that mcplint does not know; upgrade mcplint, or run it by itself"

// readUnit refuses a description that lacks what it needs, which would otherwise pass for a package with nothing to check.
func readUnit(path string) (*unit, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	u := new(unit)
	if err := json.Unmarshal(data, u); err != nil {
		return nil, fmt.Errorf("%s: %w; %s", path, err, unknownConfig)
	}
	for _, field := range []struct {
		name    string
		missing bool
	}{
		{"ImportPath", u.ImportPath == ""}, {"Dir", u.Dir == ""}, {"GoFiles", len(u.GoFiles) == 0}, {"VetxOutput", u.VetxOutput == ""},
	} {
		if field.missing {
			return nil, fmt.Errorf("%s has no %s; %s", path, field.name, unknownConfig)
		}
	}
	if u.Module.Path == "" {
		u.Module.Path, u.Module.Version = u.ModulePath, u.ModuleVersion
	}
	return u, nil
}

// isOwn reports whether the package is in a main module.
func (u *unit) isOwn() (bool, error) {
	switch {
	case u.Module.Path != "":
		return u.Module.Version == "", nil
	case u.ImportPath == "command-line-arguments":
		return false, errors.New("name packages, not files")
	case project.IsStandard(u.ImportPath, u.Dir):
		return false, nil
	}
	return false, fmt.Errorf("the go command names no module for %s, so it cannot be checked; either modules are off, or %s", u.ImportPath, unknownConfig)
}
