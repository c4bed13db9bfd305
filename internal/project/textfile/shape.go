package textfile

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/mcplint/mcplint/internal/project/suggest"
)

type shape struct {
	node *yaml.Node
	t    reflect.Type
}

// checkShape says in the file's terms, rather than Go's, why node is no t.
func (d *Document) checkShape(node *yaml.Node, t reflect.Type, what string, seen map[shape]bool) error {
	if node.Kind == yaml.AliasNode {
		node = node.Alias
	}
	if isNull(node) || seen[shape{node, t}] {
		return nil
	}
	seen[shape{node, t}] = true
	if reflect.PointerTo(t).Implements(reflect.TypeFor[yaml.Unmarshaler]()) {
		return nil
	}
	switch t.Kind() {
	case reflect.Interface:
	case reflect.Pointer:
		return d.checkShape(node, t.Elem(), what, seen)
	case reflect.Slice:
		if node.Kind != yaml.SequenceNode {
			return d.errorAt(node.Line, what+" must be a list, as in [a, b]")
		}
		for _, item := range node.Content {
			if err := d.checkShape(item, t.Elem(), "an item of "+what, seen); err != nil {
				return err
			}
		}
	case reflect.Struct, reflect.Map:
		if node.Kind != yaml.MappingNode {
			return d.errorAt(node.Line, what+" must hold pairs of the form \"key: value\"")
		}
		for pair := range slices.Chunk(node.Content, 2) {
			valueType, err := d.typeOfKey(pair[0], t)
			if err == nil {
				err = d.checkShape(pair[1], valueType, fmt.Sprintf("%q", pair[0].Value), seen)
			}
			if err != nil {
				return err
			}
		}
	default:
		if node.Kind != yaml.ScalarNode {
			return d.errorAt(node.Line, what+" must be a single value")
		}
	}
	return nil
}

func (d *Document) typeOfKey(key *yaml.Node, t reflect.Type) (reflect.Type, error) {
	if t.Kind() == reflect.Map {
		return t.Elem(), nil
	}
	fields := keysOf(t)
	if field, ok := fields[key.Value]; ok {
		return field, nil
	}
	nearest := suggest.Nearest(key.Value, slices.Sorted(maps.Keys(fields)))
	return nil, d.errorAt(key.Line, fmt.Sprintf("unknown key %q; the nearest is %q", key.Value, nearest))
}

func keysOf(t reflect.Type) map[string]reflect.Type {
	keys := map[string]reflect.Type{}
	for field := range t.Fields() {
		switch name, options, _ := strings.Cut(field.Tag.Get("yaml"), ","); {
		case options == "inline":
			maps.Copy(keys, keysOf(field.Type))
		case name != "" && name != "-":
			keys[name] = field.Type
		}
	}
	return keys
}
