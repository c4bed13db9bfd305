package revision

import (
	"os"
	"path/filepath"

	"golang.org/x/mod/modfile"
)

// AnchorReplacements makes the go.mod in an exported folder find the modules that lie beside the repository. Dir is that folder's prefix.
func (r *Revision) AnchorReplacements(tree, dir string) error {
	path := filepath.Join(tree, dir, "go.mod")
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	file, err := modfile.Parse(path, text, nil)
	if err != nil {
		return nil //nolint:nilerr // whether it is sound is for the go command to say
	}
	for _, replace := range file.Replace {
		to := replace.New.Path
		if modfile.IsDirectoryPath(to) && !filepath.IsAbs(to) && !filepath.IsLocal(filepath.Join(dir, to)) {
			if err := file.AddReplace(replace.Old.Path, replace.Old.Version, filepath.Join(r.Top, dir, to), ""); err != nil {
				return err
			}
		}
	}
	// The file may be a link that leads out of the export.
	if err := os.Remove(path); err != nil {
		return err
	}
	return os.WriteFile(path, modfile.Format(file.Syntax), 0o600)
}
