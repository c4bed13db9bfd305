package mcpadapter

import (
	"cmp"
	"encoding"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/google/jsonschema-go/jsonschema"
)

// resultField holds a view that is not an object, since clients before
// 2026-07-28 accept only objects as structured output.
const resultField = "result"

// A schema describes a Go type as encoding/json reads and writes it.
type schema struct {
	*jsonschema.Resolved
	wrapped bool // the value travels under resultField
}

// A direction holds the interfaces by which a type takes over its own encoding.
type direction struct{ json, text reflect.Type }

var (
	reading = direction{reflect.TypeFor[json.Unmarshaler](), reflect.TypeFor[encoding.TextUnmarshaler]()}
	writing = direction{reflect.TypeFor[json.Marshaler](), reflect.TypeFor[encoding.TextMarshaler]()}
)

func inputSchema(t reflect.Type) (*schema, error) {
	s, err := jsonschema.ForType(t, nil)
	if err != nil {
		return nil, err
	}
	switch t = pointee(t); {
	case t.Kind() == reflect.Struct && allows(s, "object"):
		err = reading.matchFields(s, t)
	case t.Kind() == reflect.Map:
		err = reading.match(s.AdditionalProperties, t.Elem())
	default:
		err = fmt.Errorf("%v is not a JSON object: use a struct", t)
	}
	if err != nil {
		return nil, err
	}
	return resolveObject(s, false)
}

func outputSchema(t reflect.Type) (*schema, error) {
	s, err := jsonschema.ForType(t, nil)
	if err != nil {
		return nil, err
	}
	if err := writing.match(s, t); err != nil {
		return nil, err
	}
	if allows(s, "object") && !allows(s, "string") {
		return resolveObject(s, false)
	}
	wrapper := &jsonschema.Schema{Properties: map[string]*jsonschema.Schema{resultField: s}, Required: []string{resultField}}
	return resolveObject(wrapper, true)
}

func resolveObject(s *jsonschema.Schema, wrapped bool) (*schema, error) {
	s.Type, s.Types = "object", nil
	if s.Properties == nil {
		s.Properties = map[string]*jsonschema.Schema{} // some clients refuse an object without
	}
	resolved, err := s.Resolve(nil)
	return &schema{resolved, wrapped}, err
}

func pointee(t reflect.Type) reflect.Type {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	return t
}

// allows reports whether s admits values of a JSON type.
func allows(s *jsonschema.Schema, jsonType string) bool {
	return s.Type == jsonType || slices.Contains(s.Types, jsonType) || s.Type == "" && s.Types == nil
}

// match corrects s, which jsonschema inferred from the shape of t, where
// encoding/json does something else. Uncorrected, a nil map or a UUID in a view
// would fail a call after its work was done.
func (d direction) match(s *jsonschema.Schema, t reflect.Type) error {
	nullable := t.Kind() == reflect.Pointer
	t = pointee(t)
	methods := reflect.PointerTo(t)
	switch {
	case t == reflect.TypeFor[json.Number]():
		retype(s, "number", nullable)
	case t == reflect.TypeFor[time.Time](), d == reading && t.Kind() == reflect.String:
		// A string, as inferred.
	case t.Kind() == reflect.Interface, methods.Implements(d.json):
		// An empty schema would be sent as true, for which some clients drop the whole list.
		*s = jsonschema.Schema{Description: cmp.Or(s.Description, "any JSON value")}
	case methods.Implements(d.text):
		retype(s, "string", nullable)
	case t.Kind() == reflect.Slice && t.Elem() == reflect.TypeFor[byte]():
		retype(s, "string", true)
		s.ContentEncoding = "base64"
	case t.Kind() == reflect.Slice || t.Kind() == reflect.Array:
		return d.match(s.Items, t.Elem())
	case t.Kind() == reflect.Map:
		s.Type, s.Types = "", []string{"null", "object"}
		return d.match(s.AdditionalProperties, t.Elem())
	case t.Kind() == reflect.Struct:
		return d.matchFields(s, t)
	}
	return nil
}

func (d direction) matchFields(s *jsonschema.Schema, t reflect.Type) error {
	matched := map[string]bool{}
	for _, field := range reflect.VisibleFields(t) {
		tag := field.Tag.Get("json")
		name, options, _ := strings.Cut(tag, ",")
		if field.Anonymous {
			if name != "" || field.Type.Kind() != reflect.Struct {
				return fmt.Errorf("%v embeds %s: give the field a name, or embed a struct by value with no JSON name", t, field.Name)
			}
			continue
		}
		if tag == "-" || !field.IsExported() {
			continue
		}
		name = cmp.Or(name, field.Name)
		property := s.Properties[name]
		if property == nil || matched[name] {
			return fmt.Errorf("%v: the JSON name %q is invalid or used twice", t, name)
		}
		matched[name] = true
		if err := d.match(property, field.Type); err != nil {
			return err
		}
		quotable := !allows(property, "object") && !allows(property, "array")
		if quotable && slices.Contains(strings.Split(options, ","), "string") {
			retype(property, "string", allows(property, "null"))
		}
	}
	return nil
}

func retype(s *jsonschema.Schema, jsonType string, nullable bool) {
	*s = jsonschema.Schema{Description: s.Description, Type: jsonType}
	if nullable {
		s.Type, s.Types = "", []string{"null", jsonType}
	}
}
