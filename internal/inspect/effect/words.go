package effect

import (
	"github.com/mcplint/mcplint/internal/knowledge/names"
	"github.com/mcplint/mcplint/internal/knowledge/words"
)

// subjects holds the words that name what each kind of bookkeeping changes.
var subjects = map[Purpose]words.Set{
	Logging: names.Log, Counting: names.Accessed, Caching: names.Cache, Temporary: names.Temporary, Credentials: names.OwnToken,
}

// Exact names of packages, programs and functions. Those of SQL are in sql_words.go.
var (
	// pathMakers are the packages that pass on the paths that they are given.
	pathMakers = words.SetOf("path path/filepath strings fmt os io/ioutil")
	shells     = words.SetOf("sh bash zsh dash ash")
	// memoryFunctionsOfC only copy or free.
	memoryFunctionsOfC = words.SetOf("CString CBytes GoString GoStringN GoBytes free _CMalloc")
)
