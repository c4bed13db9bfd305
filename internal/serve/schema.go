package serve

import (
	"cmp"
	"encoding"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/mcplint/mcplint/internal/serve/tags"
)

// ResultField holds a view that is not an object, since clients before
// 2026-07-28 accept only objects as structured output.
const ResultField = "result"

// A Schema describes a Go type as encoding/json reads and writes it.
type Schema struct {
	*jsonschema.Resolved
	wrapped bool // the value travels under ResultField
	// Unsigned holds the parts that are for integers which no int64 may hold.
	Unsigned map[*jsonschema.Schema]bool
	// Files holds those that are for a file.
	Files map[*jsonschema.Schema]bool
}

// A direction is the way in which one type is encoded: it is read, or written.
type direction struct {
	json, text      reflect.Type // the interfaces by which a type takes over its own encoding
	reads           bool
	unsigned, files map[*jsonschema.Schema]bool
}

func newDirection[JSON, Text any](reads bool) direction {
	return direction{reflect.TypeFor[JSON](), reflect.TypeFor[Text](), reads, map[*jsonschema.Schema]bool{}, map[*jsonschema.Schema]bool{}}
}

func inputSchema(t reflect.Type) (*Schema, error) {
	s, err := jsonschema.ForType(t, nil)
	if err != nil {
		return nil, err
	}
	reading := newDirection[json.Unmarshaler, encoding.TextUnmarshaler](true)
	switch t = pointee(t); {
	case t.Kind() == reflect.Struct && Allows(s, "object"):
		err = reading.matchFields(s, t)
	case t.Kind() == reflect.Map:
		err = reading.match(s.AdditionalProperties, t.Elem())
	default:
		err = fmt.Errorf("%v is not a JSON object: use a struct", t)
	}
	if err != nil {
		return nil, err
	}
	return reading.resolveObject(s, false)
}

func outputSchema(t reflect.Type) (*Schema, error) {
	s, err := jsonschema.ForType(t, nil)
	if err != nil {
		return nil, err
	}
	writing := newDirection[json.Marshaler, encoding.TextMarshaler](false)
	if err := writing.match(s, t); err != nil {
		return nil, err
	}
	if Allows(s, "object") && !Allows(s, "string") {
		return writing.resolveObject(s, false)
	}
	wrapper := &jsonschema.Schema{Properties: map[string]*jsonschema.Schema{ResultField: s}, Required: []string{ResultField}}
	return writing.resolveObject(wrapper, true)
}

func (d direction) resolveObject(s *jsonschema.Schema, wrapped bool) (*Schema, error) {
	s.Type, s.Types = "object", nil
	if s.Properties == nil {
		s.Properties = map[string]*jsonschema.Schema{} // some clients refuse an object without
	}
	resolved, err := s.Resolve(nil)
	return &Schema{resolved, wrapped, d.unsigned, d.files}, err
}

func pointee(t reflect.Type) reflect.Type {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	return t
}

// Allows reports whether s admits values of a JSON type.
func Allows(s *jsonschema.Schema, jsonType string) bool {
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
	case t == reflect.TypeFor[time.Time](), d.reads && t.Kind() == reflect.String:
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
		d.files[s] = t == fileType
		return d.matchFields(s, t)
	case t.Kind() == reflect.Uint || t.Kind() == reflect.Uint64:
		d.unsigned[s] = true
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
		quotable := !Allows(property, "object") && !Allows(property, "array")
		if quotable && slices.Contains(strings.Split(options, ","), "string") {
			retype(property, "string", Allows(property, "null"))
		}
		if err := d.limit(property, field.Tag); err != nil {
			return fmt.Errorf("%v.%s: %w", t, field.Name, err)
		}
	}
	return nil
}

// limit adds the limits in a tag to an input. An output has none, since it would fail a call after its work was done.
func (d direction) limit(field *jsonschema.Schema, tag reflect.StructTag) error {
	if !d.reads {
		return nil
	}
	limits, err := tags.Limits(string(tag), TypesOf(field), TypesOf(field.Items))
	for _, limit := range limits {
		s := field
		if limit.OfItems {
			s = field.Items
		}
		err = errors.Join(err, json.Unmarshal(limit.Value, keywordIn(s, limit.Keyword)))
	}
	return err
}

func keywordIn(s *jsonschema.Schema, keyword string) any {
	return map[string]any{
		"enum": &s.Enum, "minimum": &s.Minimum, "maximum": &s.Maximum, "minLength": &s.MinLength,
		"maxLength": &s.MaxLength, "pattern": &s.Pattern, "minItems": &s.MinItems, "maxItems": &s.MaxItems,
	}[keyword]
}

// TypesOf returns the JSON types that s, which may be nil, names.
func TypesOf(s *jsonschema.Schema) []string {
	switch {
	case s == nil:
		return nil
	case s.Type != "":
		return []string{s.Type}
	}
	return s.Types
}

func retype(s *jsonschema.Schema, jsonType string, nullable bool) {
	*s = jsonschema.Schema{Description: s.Description, Type: jsonType}
	if nullable {
		s.Type, s.Types = "", []string{"null", jsonType}
	}
}
