package serve

import (
	"encoding/json"
	"errors"
	"mime"
	"reflect"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/capability"
)

var fileType = reflect.TypeFor[capability.File]()

// IsFile reports whether t is a file, or a pointer to one.
func IsFile(t reflect.Type) bool { return pointee(t) == fileType }

// holdsFiles reports whether JSON can show a file in a value of type t, which does not hold itself.
func holdsFiles(t reflect.Type) bool {
	if reflect.PointerTo(t).Implements(reflect.TypeFor[json.Marshaler]()) {
		return false
	}
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Map:
		return holdsFiles(t.Elem())
	case reflect.Struct:
		return t == fileType || slices.ContainsFunc(reflect.VisibleFields(t), func(f reflect.StructField) bool { return isShown(f) && holdsFiles(f.Type) })
	default:
		return false
	}
}

func isShown(f reflect.StructField) bool {
	return f.IsExported() && !f.Anonymous && f.Tag.Get("json") != "-"
}

// ReplaceFiles calls replace for each file that view points to, in a fixed order. Only the variable itself
// is changed: what leads from it to a file is copied, since the app may hold that too.
func ReplaceFiles(view any, replace func(capability.File) capability.File) {
	replaceFiles(reflect.ValueOf(view).Elem(), replace)
}

func replaceFiles(v reflect.Value, replace func(capability.File) capability.File) {
	t := v.Type()
	if !holdsFiles(t) || v.IsZero() {
		return
	}
	replaced := func(old reflect.Value) reflect.Value {
		fresh := reflect.New(old.Type()).Elem()
		fresh.Set(old)
		replaceFiles(fresh, replace)
		return fresh
	}
	switch t.Kind() {
	case reflect.Pointer:
		v.Set(replaced(v.Elem()).Addr())
	case reflect.Map:
		keys, entries := v.MapKeys(), reflect.MakeMap(t)
		slices.SortFunc(keys, func(a, b reflect.Value) int { return strings.Compare(a.String(), b.String()) })
		for _, key := range keys {
			entries.SetMapIndex(key, replaced(v.MapIndex(key)))
		}
		v.Set(entries)
	case reflect.Slice:
		v.Set(reflect.AppendSlice(reflect.MakeSlice(t, 0, v.Len()), v))
		fallthrough
	case reflect.Array:
		for i := range v.Len() {
			replaceFiles(v.Index(i), replace)
		}
	default:
		replaceInStruct(v, replace)
	}
}

func replaceInStruct(v reflect.Value, replace func(capability.File) capability.File) {
	if file, ok := reflect.TypeAssert[capability.File](v); ok {
		v.Set(reflect.ValueOf(replace(file)))
		return
	}
	for _, field := range reflect.VisibleFields(v.Type()) {
		if isShown(field) {
			replaceFiles(v.FieldByIndex(field.Index), replace)
		}
	}
}

// MediaTypeOf returns the media type to send a file with.
func MediaTypeOf(file capability.File) string {
	if _, _, err := mime.ParseMediaType(file.MediaType); err != nil {
		return "application/octet-stream"
	}
	return file.MediaType
}

// FileIn returns the file that view points to, for a type of which [IsFile] holds.
func FileIn(view any) (capability.File, error) {
	v := reflect.ValueOf(view)
	for v.Kind() == reflect.Pointer {
		v = v.Elem()
	}
	if !v.IsValid() {
		return capability.File{}, errors.New("the file is nil")
	}
	return v.Interface().(capability.File), nil
}
