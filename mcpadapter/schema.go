package mcpadapter

import (
	"bytes"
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

func inputSchema(t reflect.Type) (*schema, error) {
	s, err := outputSchema(t)
	if err == nil && s.wrapped {
		return nil, fmt.Errorf("%v is not a JSON object: use a struct", t)
	}
	return s, err
}

func outputSchema(t reflect.Type) (*schema, error) {
	s, err := jsonschema.ForType(t, nil)
	if err != nil {
		return nil, err
	}
	if err := matchEncoding(s, t); err != nil {
		return nil, err
	}
	wrapped := !allows(s, "object") || allows(s, "string")
	if wrapped {
		s = &jsonschema.Schema{Properties: map[string]*jsonschema.Schema{resultField: s}, Required: []string{resultField}}
	}
	s.Type, s.Types = "object", nil
	if s.Properties == nil {
		s.Properties = map[string]*jsonschema.Schema{} // some clients refuse an object without
	}
	resolved, err := s.Resolve(nil)
	return &schema{resolved, wrapped}, err
}

// allows reports whether s admits values of a JSON type.
func allows(s *jsonschema.Schema, jsonType string) bool {
	return s.Type == jsonType || slices.Contains(s.Types, jsonType) || s.Type == "" && s.Types == nil
}

// matchEncoding corrects s, which jsonschema inferred from the shape of t, where
// encoding/json writes something else. Uncorrected, a nil map or a UUID in a view
// would fail a call after its work was done.
func matchEncoding(s *jsonschema.Schema, t reflect.Type) error {
	nullable := t.Kind() == reflect.Pointer
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	methods := reflect.PointerTo(t)
	switch {
	case t == reflect.TypeFor[json.Number]():
		retype(s, "number", nullable)
	case t != reflect.TypeFor[time.Time]() && methods.Implements(reflect.TypeFor[json.Marshaler]()):
		*s = jsonschema.Schema{Description: s.Description}
	case methods.Implements(reflect.TypeFor[encoding.TextMarshaler]()):
		retype(s, "string", nullable)
	case t.Kind() == reflect.Slice && t.Elem() == reflect.TypeFor[byte]():
		retype(s, "string", true)
		s.ContentEncoding = "base64"
	case t.Kind() == reflect.Slice || t.Kind() == reflect.Array:
		return matchEncoding(s.Items, t.Elem())
	case t.Kind() == reflect.Map:
		s.Type, s.Types = "", []string{"null", "object"}
		return matchEncoding(s.AdditionalProperties, t.Elem())
	case t.Kind() == reflect.Struct:
		return matchFields(s, t)
	}
	return nil
}

func matchFields(s *jsonschema.Schema, t reflect.Type) error {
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
		if err := matchEncoding(property, field.Type); err != nil {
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

// checkArguments validates arguments and returns them in one spelling: sorted,
// each key once, whole numbers as digits. What is decoded and approved is then
// exactly what was validated.
func (s *schema) checkArguments(raw []byte) ([]byte, error) {
	var arguments any
	if len(raw) > 0 {
		if err := decodeExact(raw, &arguments); err != nil {
			return nil, err
		}
	}
	if arguments == nil {
		arguments = map[string]any{}
	}
	canonical, err := json.Marshal(mapNumbers(arguments, wholeAsDigits))
	if err != nil {
		return nil, err
	}
	return canonical, s.Validate(mapNumbers(arguments, asGoNumber))
}

// encodeView returns the JSON of a view, which fits the schema.
func (s *schema) encodeView(view any) (json.RawMessage, error) {
	if s.wrapped {
		view = map[string]any{resultField: view}
	}
	encoded, err := json.Marshal(view)
	if err != nil {
		return nil, err
	}
	if bytes.Equal(encoded, []byte("null")) {
		encoded = []byte("{}")
	}
	var value any
	if err := json.Unmarshal(encoded, &value); err != nil {
		return nil, err
	}
	return encoded, s.Validate(value)
}
