package mcpadapter

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/yosida95/uritemplate/v3"

	"github.com/mcplint/mcplint/internal/serve"
)

// A catalog knows what each tool, prompt and resource takes. It is the same for every user.
type catalog[V any] struct {
	tools, prompts, resources map[string]*entry[V] // resources by URI or template
	templates                 []*entry[V]          // in the order in which the SDK tries them
}

// An entry is one of those.
type entry[V any] struct {
	*serve.Operation[V]
	isExisting bool // it was written on the SDK
	template   *uritemplate.Template
}

// add refuses a duplicate, which the SDK would overwrite.
func (c *catalog[V]) add(to map[string]*entry[V], key, kind string, e *entry[V]) error {
	if to[key] != nil {
		return fmt.Errorf("%q %s", e.Name, kind)
	}
	if to[key] = e; e.template != nil {
		c.templates = append(c.templates, e)
		slices.SortFunc(c.templates, func(a, b *entry[V]) int { return strings.Compare(a.template.Raw(), b.template.Raw()) })
	}
	return nil
}

func (c *catalog[V]) addTool(e *entry[V]) error {
	return c.add(c.tools, e.Name, "is a duplicate tool name", e)
}

func (c *catalog[V]) addResource(uri string, e *entry[V]) error {
	return c.add(c.resources, uri, fmt.Sprintf("has a duplicate URI template %q", uri), e)
}

// resourceAt returns the entry that serves a URI, or nil.
func (c *catalog[V]) resourceAt(uri string) *entry[V] {
	if fixed := c.resources[uri]; fixed != nil && fixed.template == nil {
		return fixed
	}
	if i := slices.IndexFunc(c.templates, func(e *entry[V]) bool { return e.template.Regexp().MatchString(uri) }); i >= 0 {
		return c.templates[i]
	}
	return nil
}

// find returns the entry that a message calls, or nil.
func (c *catalog[V]) find(method, name, uri string) *entry[V] {
	switch method {
	case "tools/call":
		return c.tools[name]
	case "prompts/get":
		return c.prompts[name]
	case "resources/read":
		return c.resourceAt(uri)
	}
	return nil
}

func (c *catalog[V]) operations() (all []*serve.Operation[V]) {
	for _, entries := range []map[string]*entry[V]{c.tools, c.prompts, c.resources} {
		for _, key := range slices.Sorted(maps.Keys(entries)) {
			all = append(all, entries[key].Operation)
		}
	}
	return all
}

// calledBy reads ahead in a request for what it calls, since a missing scope must be answered in HTTP,
// before the SDK has begun its response. This only shapes the refusal: a call that it misses still meets the narrowed grant.
func (c *catalog[V]) calledBy(body []byte) (called []*serve.Operation[V]) {
	batch := make([]struct {
		Method string
		Params struct{ Name, URI string }
	}, 1)
	var into any = &batch[0]
	if bytes.HasPrefix(bytes.TrimSpace(body), []byte("[")) { // 2025-03-26 has batches
		into = &batch
	}
	_ = json.Unmarshal(body, into) // the SDK reports a malformed message
	for _, message := range batch {
		if e := c.find(message.Method, message.Params.Name, message.Params.URI); e != nil {
			called = append(called, e.Operation)
		}
	}
	return called
}
