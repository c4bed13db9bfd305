package mcpadapter

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/capability"
)

var (
	validName   = regexp.MustCompile(`^[A-Za-z0-9_.-]{1,128}$`)
	reservedIDs = []string{"jira", "slack", "outlook", "registry"}
)

func reserved(name string) bool { return slices.Contains(reservedIDs, strings.ToLower(name)) }

// A catalog is the checked set of tools and resources. It is the same for every
// user, and knows nothing of sessions or tokens.
type catalog[V any] struct {
	tools     map[string]Tool[V]
	resources []Tool[V] // in the order in which the SDK tries them
}

// newCatalog reports every fault at once. The SDK would overwrite a duplicate
// and only log an invalid name.
func newCatalog[V any](serverName string, entries []Tool[V]) (*catalog[V], error) {
	c := &catalog[V]{tools: map[string]Tool[V]{}}
	var faults []error
	if reserved(serverName) {
		faults = append(faults, fmt.Errorf("mcpadapter: server name %q is a reserved id", serverName))
	}
	for _, t := range entries {
		if err := c.add(t); err != nil {
			faults = append(faults, fmt.Errorf("mcpadapter: %q %w", t.name, err))
		}
	}
	slices.SortFunc(c.resources, func(a, b Tool[V]) int { return strings.Compare(a.template.Raw(), b.template.Raw()) })
	return c, errors.Join(faults...)
}

func (c *catalog[V]) add(t Tool[V]) error {
	switch {
	case t.err != nil:
		return t.err
	case !validName.MatchString(t.name):
		return errors.New("is an invalid name: use 1 to 128 ASCII letters, digits, '_', '-' or '.'")
	case reserved(t.name):
		return errors.New("is a reserved id")
	}
	if t.template == nil {
		if _, taken := c.tools[t.name]; taken {
			return errors.New("is a duplicate tool name")
		}
		c.tools[t.name] = t
		return nil
	}
	if slices.ContainsFunc(c.resources, func(r Tool[V]) bool { return r.template.Raw() == t.template.Raw() }) {
		return fmt.Errorf("has a duplicate URI template %q", t.template.Raw())
	}
	c.resources = append(c.resources, t)
	return nil
}

// resourcePermission returns what it takes to read uri, or "" if nothing serves it.
func (c *catalog[V]) resourcePermission(uri string) capability.Permission {
	i := slices.IndexFunc(c.resources, func(r Tool[V]) bool { return r.template.fixed() && r.template.Raw() == uri })
	if i < 0 {
		i = slices.IndexFunc(c.resources, func(r Tool[V]) bool { return r.template.Regexp().MatchString(uri) })
	}
	if i < 0 {
		return ""
	}
	return c.resources[i].spec.Permission
}
