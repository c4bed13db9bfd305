package config

import (
	"maps"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/project/suggest"
	"github.com/mcplint/mcplint/internal/project/textfile"
)

// LayerFields are the names in mcplint's layer that [Layer.Fields] may replace.
var LayerFields = []string{
	"Approval", "Approve", "Audience", "Caller", "Contract", "Description", "Destructive", "Idempotent", "MapError",
	"Name", "NeedsApproval", "OpenWorld", "Permission", "ReadOnly", "Run", "ServeStdio", "Spec", "Title",
	"ToResource", "Verify", "Version", "Viewer",
}

// A LayerName is a setting that names a function, method or variable of the layer.
type LayerName struct {
	Key    string
	ID     *string
	Method bool

	homeKey, home string // the setting that gives the package of a short name
}

// Names returns those that are set.
func (l *Layer) Names() []LayerName {
	return slices.DeleteFunc([]LayerName{
		{"define-contract", &l.DefineContract, false, "package", l.Package},
		{"implement", &l.Implement, false, "package", l.Package},
		{"run", &l.Run, true, "package", l.Package},
		{"allow-all", &l.AllowAll, false, "package", l.Package},
		{"to-tool", &l.ToTool, false, "adapter", l.Adapter},
		{"new-handler", &l.NewHandler, false, "adapter", l.Adapter},
	}, func(name LayerName) bool { return *name.ID == "" })
}

// resolve checks the layer's names, and puts the import path before each short one.
func (l *Layer) resolve(doc *textfile.Document) error {
	for _, field := range slices.Sorted(maps.Keys(l.Fields)) {
		if !slices.Contains(LayerFields, field) {
			return doc.Errorf(field, "unknown name %q in layer.fields; the nearest is %q", field, suggest.Nearest(field, LayerFields))
		}
	}
	for _, name := range l.Names() {
		form := "Name"
		if name.Method {
			form = "Type.Method"
		}
		id := *name.ID
		switch extra := strings.Count(id[strings.LastIndexByte(id, '/')+1:], ".") - strings.Count(form, "."); {
		case extra < 0 || extra == 0 && strings.Contains(id, "/") || strings.ContainsAny(id, "*() \t"):
			return doc.Errorf(id, `layer.%s: %q is not of the form "%s" or "import/path.%[3]s"`, name.Key, id, form)
		case extra == 0 && name.home == "":
			return doc.Errorf(id, `layer.%s: %q has no package; set layer.%s, or write "import/path.%s"`, name.Key, id, name.homeKey, id)
		case extra == 0:
			*name.ID = name.home + "." + id
		}
	}
	return nil
}
