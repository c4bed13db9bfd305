package verify

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/mcplint/mcplint/internal/model/schema"
	"github.com/mcplint/mcplint/internal/project/lock"
	"github.com/mcplint/mcplint/internal/serve/tags"
)

const anyJSON = "google.protobuf.Value"

func compareMethods(methods []method, catalogue *lock.Lock, from string) (seen []Observation) {
	// A method's service is named after its server and major version.
	isOf := func(t lock.Tool, service string) bool {
		return len(t.Servers) == 0 || slices.ContainsFunc(t.Servers, func(id string) bool {
			server, _ := catalogue.Server(id)
			return server.Stamped || tags.Major(server.Version) == "" || strings.Contains(id, "*") || tags.ServiceName(id, server.Version) == service
		})
	}
	is := func(t lock.Tool, m method) bool { return tags.ProtoName(t.Name) == m.name && isOf(t, m.service) }
	for _, m := range methods {
		candidates := slices.DeleteFunc(slices.Clone(catalogue.Tools), func(t lock.Tool) bool { return !is(t, m) })
		seen = append(seen, bestOf(fmt.Sprintf("method %q", m.service+"/"+m.name), candidates, from, func(want lock.Tool) verdict { return m.judge(want, from) })...)
	}
	// Another server of the module may listen elsewhere.
	expected := slices.DeleteFunc(slices.Clone(catalogue.Tools), func(t lock.Tool) bool {
		return !slices.ContainsFunc(methods, func(m method) bool { return isOf(t, m.service) })
	})
	if len(expected) == 0 {
		expected = catalogue.Tools
	}
	return append(seen, unserved("method", expected, func(t lock.Tool) bool {
		return slices.ContainsFunc(methods, func(m method) bool { return is(t, m) })
	}, from)...)
}

func (m method) judge(want lock.Tool, from string) verdict {
	v := verdict{name: want.Name}
	if m.streams {
		v.differs("it streams on the server")
	}
	v.compareValue("readOnly", strconv.FormatBool(m.readOnly), string(want.ReadOnly), from)
	v.compareFields("request", m.request, want.Input.Root, from)
	v.compareFields("response", m.response, want.Output.Root, from)
	return v
}

func (v *verdict) compareFields(side string, served fields, want *schema.Node, from string) {
	if !want.Known() {
		v.open = append(v.open, side)
		return
	}
	wanted, either := fieldsOf(fields{}, "", want), maps.Clone(served)
	maps.Copy(either, wanted)
	for _, path := range slices.Sorted(maps.Keys(either)) {
		// A schema does not tell uint64 from uint32, which is sent as int64.
		if is := served[path]; strings.Replace(is, "uint64", "int64", 1) != wanted[path] {
			v.differs("%s field %q is %s on the server and %s in %s", side, path, cmp.Or(is, "absent"), cmp.Or(wanted[path], "absent"), from)
		}
	}
}

var protoTypes = map[string]string{"string": "string", "integer": "int64", "number": "double", "boolean": "bool", "object": "message"}

// fieldsOf spells the message that grpcadapter makes of a schema.
func fieldsOf(into fields, prefix string, object *schema.Node) fields {
	properties := object.Get("properties")
	if properties == nil {
		return into
	}
	for _, property := range properties.Members {
		each, label, kind := property.Value, "", anyJSON
		if values := each.Get("additionalProperties"); each.HasType("array") {
			each, label = each.Get("items"), "repeated "
		} else if values != nil && values.Text != "false" {
			each, label = values, "map of "
		}
		types, _ := each.Types()
		for _, jsonType := range types {
			kind = cmp.Or(protoTypes[jsonType], kind)
		}
		if each.Get("contentEncoding") != nil {
			kind = "bytes"
		}
		into[prefix+property.Name] = fmt.Sprintf("%s%s = %d", label, kind, tags.FieldNumber(property.Name))
		fieldsOf(into, prefix+property.Name+".", each)
	}
	return into
}
