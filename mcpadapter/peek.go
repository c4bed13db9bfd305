package mcpadapter

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/mcplint/mcplint/capability"
)

// permissionsAskedFor reads ahead in a request for the tools and resources that
// it calls, since a missing scope must be answered in HTTP, before the SDK has
// begun its response. This only shapes the refusal: a call that it misses still
// meets the narrowed grant.
func (c *catalog[V]) permissionsAskedFor(w http.ResponseWriter, r *http.Request) ([]capability.Permission, error) {
	if r.Method != http.MethodPost || r.Body == nil {
		return nil, nil
	}
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, mcp.DefaultMaxRequestBodyBytes))
	if err != nil {
		return nil, err
	}
	r.Body = io.NopCloser(bytes.NewReader(body))

	batch := make([]struct {
		Method string
		Params struct{ Name, URI string }
	}, 1)
	var into any = &batch[0]
	if bytes.HasPrefix(bytes.TrimSpace(body), []byte("[")) { // 2025-03-26 has batches
		into = &batch
	}
	_ = json.Unmarshal(body, into) // the SDK reports a malformed message

	var needed []capability.Permission
	for _, message := range batch {
		switch message.Method {
		case "tools/call":
			needed = append(needed, c.tools[message.Params.Name].spec.Permission)
		case "resources/read":
			needed = append(needed, c.resourcePermission(message.Params.URI))
		}
	}
	return needed, nil
}

func refuseBody(w http.ResponseWriter, err error) {
	if tooLarge, ok := errors.AsType[*http.MaxBytesError](err); ok {
		http.Error(w, fmt.Sprintf("request body exceeds %d bytes", tooLarge.Limit), http.StatusRequestEntityTooLarge)
		return
	}
	http.Error(w, "the request body could not be read", http.StatusBadRequest)
}
