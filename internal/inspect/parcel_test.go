package inspect

import (
	"reflect"
	"testing"

	"github.com/mcplint/mcplint/internal/model"
)

// TestOutcomeIsPlain keeps out of an outcome what gob would drop, or what walk cannot link.
func TestOutcomeIsPlain(t *testing.T) {
	linked := map[string]bool{"*summary.Func": true, "*model.Tool": true, "*model.Endpoint": true, "*model.Contract": true, "*schema.Node": true}
	seen := map[reflect.Type]bool{reflect.TypeFor[model.AccessCheck](): true} // an outcome with those does not travel
	var check func(typ reflect.Type, path string, inMap bool)
	check = func(typ reflect.Type, path string, inMap bool) {
		switch kind := typ.Kind(); {
		case kind == reflect.Interface, kind == reflect.Func, kind == reflect.Chan, kind == reflect.Array, kind == reflect.Pointer && inMap:
			t.Errorf("%s is a %s", path, typ)
		case linked[typ.String()], seen[typ] && !inMap:
		case kind == reflect.Pointer, kind == reflect.Slice:
			check(typ.Elem(), path, inMap)
		case kind == reflect.Map:
			check(typ.Key(), path, true)
			check(typ.Elem(), path, true)
		case kind == reflect.Struct:
			seen[typ] = true
			for field := range typ.Fields() {
				if !field.IsExported() {
					t.Errorf("%s.%s is not exported", path, field.Name)
				} else {
					check(field.Type, path+"."+field.Name, inMap)
				}
			}
		}
	}
	check(reflect.TypeFor[outcome](), "outcome", false)
}
