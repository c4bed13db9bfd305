package names

import (
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// exact are the files whose lists are those of a language or a library.
var exact = []string{
	"internal/inspect/data/words.go",
	"internal/inspect/effect/sql_words.go",
	"internal/inspect/effect/words.go",
	"internal/inspect/injection/language.go",
	"internal/inspect/injection/words.go",
	"internal/inspect/provenance/argument.go",
	"internal/inspect/provenance/reader.go",
	"internal/model/schema/keywords.go",
}

func TestGuessesAreDeclaredOnlyHere(t *testing.T) {
	declares := regexp.MustCompile(`\bwords\.(SetOf|Index|PatternOf)\(|\bnames\.\w+\.With\(`)
	root := os.DirFS("../../..")
	check := func(file string, _ fs.DirEntry, err error) error {
		isCode := strings.HasSuffix(file, ".go") && !strings.HasSuffix(file, "_test.go")
		if err != nil || !isCode || strings.HasPrefix(file, "internal/knowledge/") || slices.Contains(exact, file) {
			return err
		}
		source, err := fs.ReadFile(root, file)
		if declares.Match(source) {
			t.Errorf("%s declares a guess from a name; move it to internal/knowledge/names", file)
		}
		return err
	}
	for _, dir := range []string{"internal", "passes"} {
		if err := fs.WalkDir(root, dir, check); err != nil {
			t.Fatal(err)
		}
	}
}
