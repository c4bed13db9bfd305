package toolschema

import (
	"github.com/mcplint/mcplint/internal/rule"
	"github.com/mcplint/mcplint/internal/schema"
)

var sourceChecks = map[schema.FaultKind]*rule.Check{
	schema.BadJSON: invalidJSON, schema.Unmarshalable: invalidJSON,
	schema.TagRejected: tagRefused, schema.TagMisread: tagMisread,
	schema.TypeRejected: typeRefused, schema.TypeMisread: typeMisread,
}

// checkSource reports what goes wrong on the way from Go to JSON.
func (c *checker) checkSource() {
	for _, source := range c.root.Faults() {
		f := fault{check: sourceChecks[source.Kind], pos: source.Pos, problem: source.Problem, help: source.Remedy}
		if field := source.Field; field != nil {
			f.pos, f.subject, f.problem = field.Pos, field.String(), "in field "+field.String()+", "+f.problem
			if source.Tag != nil {
				f.fix = retag(field, *source.Tag, "Rewrite the tag for this dialect")
			}
		}
		c.add(f)
	}
}
