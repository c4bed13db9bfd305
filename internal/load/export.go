package load

import (
	"bytes"
	"fmt"
	"go/token"
	"go/types"
	"sync"

	"golang.org/x/tools/go/gcexportdata"
)

// exportData is a package's API, with all that it mentions of other packages.
type exportData struct {
	data []byte
	err  error
	// fleeting means that nothing made from it may be cached.
	fleeting bool
}

// export leaves positions out, so that the data changes only when the API does.
func export(pkg *types.Package) (out exportData) {
	defer recoverAs(&out.err, "exporting its types")
	var buf bytes.Buffer
	err := gcexportdata.Write(&buf, token.NewFileSet(), pkg)
	return exportData{data: buf.Bytes(), err: err}
}

// A universe holds types read from export data, one object for each name.
type universe struct {
	mu       sync.Mutex
	packages map[string]*types.Package
}

func newUniverse() *universe {
	return &universe{packages: map[string]*types.Package{"unsafe": types.Unsafe}}
}

func (u *universe) load(path string, api exportData) (*types.Package, error) {
	u.mu.Lock()
	defer u.mu.Unlock()
	if pkg := u.packages[path]; pkg != nil && pkg.Complete() {
		return pkg, nil
	}
	if api.err != nil {
		return nil, api.err
	}
	return gcexportdata.Read(bytes.NewReader(api.data), token.NewFileSet(), u.packages, path)
}

type importerFunc func(path string) (*types.Package, error)

func (f importerFunc) Import(path string) (*types.Package, error) { return f(path) }

// recoverAs, when deferred, turns a panic into an error.
func recoverAs(err *error, doing string) {
	if r := recover(); r != nil {
		*err = fmt.Errorf("internal error in mcplint while %s: %v", doing, r)
	}
}
