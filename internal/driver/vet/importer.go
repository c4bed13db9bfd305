package vet

import (
	"errors"
	"go/token"
	"go/types"
	"os"

	"golang.org/x/tools/go/gcexportdata"
)

// An importer reads the export data that the go command has compiled. The one in
// go/importer will not do: it knows only the format of the Go that built mcplint.
type importer struct {
	*unit
	fset     *token.FileSet
	packages map[string]*types.Package
}

func (i importer) Import(written string) (*types.Package, error) {
	if written == "unsafe" {
		return types.Unsafe, nil
	}
	path := i.ImportMap[written]
	if pkg := i.packages[path]; pkg != nil && pkg.Complete() {
		return pkg, nil
	}
	if i.PackageFile[path] == "" {
		return nil, errors.New("the go command gave no export data")
	}
	file, err := os.Open(i.PackageFile[path])
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := gcexportdata.NewReader(file) //nolint:staticcheck // Go 1.26 and 1.27 hand over archives
	if err != nil {
		return nil, err
	}
	return gcexportdata.Read(data, i.fset, i.packages, path)
}
