package restadapter

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/mcplint/mcplint/capability"
	"github.com/mcplint/mcplint/internal/serve"
)

// Options says where a contract is served.
type Options struct {
	// Method is GET, POST, PUT, PATCH or DELETE. Only a read-only contract may have GET.
	Method string
	// Path lies below that of Config.Resource, as "/notes/{id}" does. Its variables are JSON names of the input's fields.
	Path string
	// Query names the fields that POST, PUT and PATCH take from the query, and not from the body. GET and DELETE take all from there.
	Query []string
}

// A Route is a contract with its method and path.
type Route[V any] struct {
	op serve.Operation[V]
	Options
	variables []string // of the path
	// upload is the field that the whole body is the bytes of, or is empty.
	upload string
}

var (
	methods  = []string{http.MethodGet, http.MethodPost, http.MethodPut, http.MethodPatch, http.MethodDelete}
	variable = regexp.MustCompile(`\{([^{}/]*)\}`)
)

// ToRoute makes a route of a contract, as mcpadapter.ToTool makes a tool. If View is a
// [capability.File], the response is its bytes. If the only field that is left for the body is one, so is the request.
func ToRoute[V, In, Out, View any](c capability.Contract[In, Out], opts Options,
	handler func(context.Context, capability.Caller[V], In) (View, error),
) Route[V] {
	r := Route[V]{op: serve.NewOperation(c, handler), Options: opts}
	if r.op.Fault == nil {
		r.op.Fault = r.placeFields()
	}
	return r
}

func (r *Route[V]) hasBody() bool { return r.Method != http.MethodGet && r.Method != http.MethodDelete }

func (r *Route[V]) placeFields() error {
	switch {
	case !slices.Contains(methods, r.Method):
		return fmt.Errorf("has the method %q: use GET, POST, PUT, PATCH or DELETE", r.Method)
	case r.Method == http.MethodGet && !r.op.Spec.ReadOnly:
		return errors.New("is not read-only, so it cannot have the method GET")
	case !strings.HasPrefix(r.Path, "/") || strings.ContainsAny(r.Path, "?# "):
		return fmt.Errorf("has the path %q: start it with a slash, and leave out any query", r.Path)
	}
	for _, match := range variable.FindAllStringSubmatch(r.Path, -1) {
		r.variables = append(r.variables, match[1])
	}
	if r.Query = slices.Clone(r.Query); !r.hasBody() {
		r.Query = r.fieldsBut(r.variables)
	}
	placed := slices.Concat(r.variables, r.Query)
	for i, name := range placed {
		switch field := r.op.Input.Schema().Properties[name]; {
		case field == nil || slices.Contains(placed[:i], name):
			return fmt.Errorf("has no field %q in its input, or takes it twice", name)
		case !isScalar(field) && (i < len(r.variables) || !isScalar(field.Items)):
			return fmt.Errorf("cannot take the field %q from a URL: use a body, with POST", name)
		}
	}
	if rest := r.fieldsBut(placed); len(rest) == 1 && r.op.Input.Files[r.op.Input.Schema().Properties[rest[0]]] {
		r.upload = rest[0]
	}
	return nil
}

// checkPath finds the collisions that ServeMux does not know of.
func (r *Route[V]) checkPath(others []Route[V]) error {
	if r.Path == OpenAPIPath {
		return fmt.Errorf("%q has the path %q, which collides with the API's description", r.op.Name, r.Path)
	}
	shape := variable.ReplaceAllString(r.Path, "{}")
	for _, other := range others {
		if other.Path != r.Path && variable.ReplaceAllString(other.Path, "{}") == shape { // OpenAPI forbids it, whatever the methods
			return fmt.Errorf("%q has the path %q, which collides with %q: give their variables the same names", r.op.Name, r.Path, other.Path)
		}
	}
	return nil
}

func (r *Route[V]) fieldsBut(placed []string) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(r.op.Input.Schema().Properties)), func(name string) bool { return slices.Contains(placed, name) })
}

func isScalar(field *jsonschema.Schema) bool {
	return field != nil && !serve.Allows(field, "object") && !serve.Allows(field, "array")
}

// pattern numbers the variables, since not every JSON name is one that ServeMux takes.
func (r *Route[V]) pattern(base string) string {
	number := -1
	path := variable.ReplaceAllStringFunc(r.Path, func(string) string {
		number++
		return "{" + wildcard(number) + "}"
	})
	if strings.HasSuffix(path, "/") {
		path += "{$}"
	}
	return r.Method + " " + base + path
}

func wildcard(number int) string { return "v" + strconv.Itoa(number) }
