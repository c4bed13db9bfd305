package effect

import (
	_ "embed"
	"sync"

	"github.com/mcplint/mcplint/internal/knowledge/effectword"
	"github.com/mcplint/mcplint/internal/knowledge/table"
	"github.com/mcplint/mcplint/internal/model"
)

//go:embed library.txt
var libraryText string

var builtIn = sync.OnceValue(func() table.Functions[effectword.Meaning] { return table.MustParse(libraryText, effectword.Parse) })

// lookupSetting finds a function in the settings.
func lookupSetting(settings map[string]string, id string) (effectword.Meaning, bool) {
	text, found := table.Setting(settings, id)
	if !found {
		return effectword.Meaning{}, false
	}
	m, err := effectword.Parse(text)
	if err != nil {
		return effectword.Meaning{Kind: model.Unknown}, true // Validate has told the user
	}
	return m, true
}
