package notes

import (
	"os"
	"path/filepath"

	"github.com/mcplint/mcplint/capability"
)

const Read capability.Permission = "notes:read"

type Viewer struct{ ID string }

type Service struct{ Dir string }

func (s *Service) Note(viewer Viewer) (string, error) {
	text, err := os.ReadFile(filepath.Join(s.Dir, viewer.ID))
	return string(text), err
}
