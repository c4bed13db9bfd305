package restadapter

import (
	"bytes"
	"encoding/base64"
	"errors"
	"fmt"
	"mime"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/mcplint/mcplint/internal/serve"
)

// arguments gathers the input of a request from its path, its query and its body.
func (r *Route[V]) arguments(w http.ResponseWriter, request *http.Request, limit int64) (map[string]any, error) {
	fields, err := r.fieldsOfURL(request)
	if err != nil {
		return nil, serve.InvalidInput(err)
	}
	if r.upload != "" {
		fields[r.upload], err = uploadOf(w, request, limit)
		return fields, err
	}
	body, err := serve.ReadJSON(w, request, limit)
	switch {
	case err != nil:
		return nil, err
	case len(bytes.TrimSpace(body)) == 0:
		return fields, nil
	case !r.hasBody():
		return nil, serve.InvalidInput(errors.New(r.Method + " takes no body"))
	}
	var decoded any
	if err := serve.DecodeExact(body, &decoded); err != nil {
		return nil, serve.InvalidInput(err)
	}
	inBody, isObject := decoded.(map[string]any)
	if !isObject && decoded != nil {
		return nil, serve.InvalidInput(errors.New("the body is no JSON object"))
	}
	for name, value := range inBody {
		if slices.Contains(r.variables, name) || slices.Contains(r.Query, name) {
			return nil, serve.InvalidInput(fmt.Errorf("%q belongs in the URL", name))
		}
		fields[name] = value
	}
	return fields, nil
}

func (r *Route[V]) fieldsOfURL(request *http.Request) (map[string]any, error) {
	given, err := url.ParseQuery(request.URL.RawQuery)
	if err != nil {
		return nil, err
	}
	for name := range given {
		if !slices.Contains(r.Query, name) {
			return nil, fmt.Errorf("the query has no parameter %q", name)
		}
	}
	for i, name := range r.variables {
		given.Set(name, request.PathValue(wildcard(i)))
	}
	fields := make(map[string]any, len(given))
	for name, texts := range given {
		if !utf8.ValidString(strings.Join(texts, " ")) {
			return nil, fmt.Errorf("%q is not UTF-8 text", name)
		}
		fields[name] = serve.FromText(r.op.Input.Schema().Properties[name], texts)
	}
	return fields, nil
}

// uploadOf returns the body as the JSON of a capability.File.
func uploadOf(w http.ResponseWriter, request *http.Request, limit int64) (map[string]any, error) {
	_, disposition, _ := mime.ParseMediaType(request.Header.Get("Content-Disposition")) // a file needs no name
	data, err := serve.ReadBody(w, request, limit)
	return map[string]any{"name": disposition["filename"], "media_type": request.Header.Get("Content-Type"), "data": base64.StdEncoding.EncodeToString(data)}, err
}
