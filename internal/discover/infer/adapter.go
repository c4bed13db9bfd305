package infer

import (
	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/model/schema"
	"github.com/mcplint/mcplint/internal/serve/tags"
)

const (
	fileType   = model.CapabilityPackage + ".File"
	fileSchema = `{"properties": {"name": {"type": "string"}, "media_type": {"type": "string"},
		"data": {"type": ["null", "string"], "contentEncoding": "base64"}}, "required": ["media_type"], "additionalProperties": false}`
)

// describeFile fills in the schema of the library's File, whose declaration is never read.
func describeFile(n *schema.Node, nullable bool) {
	retype(n, "object", nullable)
	shape, _ := schema.Parse(fileSchema) // it is a constant
	n.Members = append(n.Members, shape.Members...)
	if n.Field == nil {
		return
	}
	if description := n.Field.Tag.Get("jsonschema"); description != "" {
		n.Set("description", schema.NewString(description))
	}
}

// addLimits gives an input's property the limits in its field's tag, as the adapters do.
func addLimits(property *schema.Node, f *schema.Field) {
	types, known := property.Types()
	itemTypes, _ := property.Get("items").Types()
	if !known || property.Get("items").Is(schema.Unknown) {
		return
	}
	limits, err := tags.Limits(string(f.Tag), types, itemTypes)
	if err != nil {
		property.Fail(schema.Fault{Kind: schema.TypeRejected, Pos: f.Pos, Field: f, Problem: err.Error() + ", so the server does not start", Remedy: "correct the tag"})
		return
	}
	for _, limit := range limits {
		limited := property
		if limit.OfItems {
			limited = property.Get("items")
		}
		value, _ := schema.Parse(string(limit.Value)) // it was encoded as JSON
		limited.Set(limit.Keyword, value)
	}
}
