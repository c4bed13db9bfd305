package project

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/mcplint/mcplint/internal/project/textfile"
)

// migrationsIn returns the SQL files named schema*, and those in a folder named migrations or schema, up to two folders
// below a module's root. Those that undo a migration are left out, as is one that cannot be read: its tables are then not known.
func migrationsIn(root string) (texts []string) {
	const depth = 2
	_ = fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, _ error) error {
		inFolder := strings.Contains("/"+name+"/", "/migrations/") || strings.Contains("/"+name+"/", "/schema/")
		switch {
		case entry == nil || name == ".":
		case entry.IsDir() && (isNoSource(entry.Name()) || !inFolder && strings.Count(name, "/") >= depth):
			return fs.SkipDir
		case filepath.Ext(name) == ".sql" && !strings.HasSuffix(name, ".down.sql") && (inFolder || strings.HasPrefix(entry.Name(), "schema")):
			if text, err := textfile.Read(filepath.Join(root, name)); err == nil {
				texts = append(texts, string(text))
			}
		}
		return nil
	})
	return texts
}

func isNoSource(folder string) bool {
	return strings.HasPrefix(folder, ".") || folder == "vendor" || folder == "node_modules" || folder == "testdata"
}
