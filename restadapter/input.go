package restadapter

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"mime"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/mcplint/mcplint/capability"
	"github.com/mcplint/mcplint/internal/serve"
)

// arguments gathers the input of a request from its path, its query and its body.
func (r *Route[V]) arguments(w http.ResponseWriter, request *http.Request, limit int64) ([]byte, error) {
	fields, err := r.fieldsOfURL(request)
	if err != nil {
		return nil, serve.InvalidInput(err)
	}
	if r.upload != "" {
		if fields[r.upload], err = uploadOf(w, request, limit); err != nil {
			return nil, err
		}
		return json.Marshal(fields)
	}
	body, err := serve.ReadJSON(w, request, limit)
	switch {
	case err != nil:
		return nil, err
	case len(bytes.TrimSpace(body)) == 0:
		return json.Marshal(fields)
	case !r.hasBody():
		return nil, serve.InvalidInput(errors.New(r.Method + " takes no body"))
	case len(r.variables)+len(r.Query) == 0:
		return body, nil
	}
	var inBody map[string]json.RawMessage
	if err := json.Unmarshal(body, &inBody); err != nil {
		return nil, serve.InvalidInput(errors.New("the body is no JSON object"))
	}
	for name, value := range inBody {
		if slices.Contains(r.variables, name) || slices.Contains(r.Query, name) {
			return nil, serve.InvalidInput(fmt.Errorf("%q belongs in the URL", name))
		}
		fields[name] = value
	}
	return json.Marshal(fields)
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

func uploadOf(w http.ResponseWriter, request *http.Request, limit int64) (file capability.File, err error) {
	_, disposition, _ := mime.ParseMediaType(request.Header.Get("Content-Disposition")) // a file needs no name
	file.Name, file.MediaType = disposition["filename"], request.Header.Get("Content-Type")
	file.Data, err = serve.ReadBody(w, request, limit)
	return file, err
}
