package mcpadapter

import (
	"context"
	"fmt"
	"maps"
	"regexp"
	"slices"

	"github.com/mcplint/mcplint/capability"
)

// validScope is RFC 6749's scope-token, which needs no escaping in a challenge.
var validScope = regexp.MustCompile(`^[\x21\x23-\x5B\x5D-\x7E]+$`)

// scopes decides what a token's scopes let through.
type scopes struct {
	required  []string
	supported []string
	// opening lists, for each permission of the catalogue that needs a scope, the
	// scopes that let it through, narrowest first.
	opening map[capability.Permission][]string
}

func newScopes[V any](cfg *Config[V], tools []Tool[V]) (*scopes, error) {
	names := slices.Sorted(maps.Keys(cfg.Scopes))
	s := &scopes{
		required:  slices.Clone(cfg.RequiredScopes),
		supported: sortedSet(slices.Concat(names, cfg.RequiredScopes)),
		opening:   map[capability.Permission][]string{},
	}
	for _, name := range s.supported {
		if !validScope.MatchString(name) {
			return nil, fmt.Errorf("mcpadapter: scope %q is not printable ASCII without spaces, quotes or backslashes", name)
		}
	}
	slices.SortStableFunc(names, func(a, b string) int { return len(cfg.Scopes[a]) - len(cfg.Scopes[b]) })
	for _, t := range tools {
		needed := t.spec.Permission
		if len(names) == 0 || needed == capability.Public {
			continue
		}
		s.opening[needed] = slices.DeleteFunc(slices.Clone(names), func(name string) bool {
			return !slices.Contains(cfg.Scopes[name], needed)
		})
		if len(s.opening[needed]) == 0 {
			return nil, fmt.Errorf("mcpadapter: %q needs %s, which is under none of Config.Scopes", t.name, needed)
		}
	}
	return s, nil
}

func sortedSet(names []string) []string {
	slices.Sort(names)
	return slices.Compact(names)
}

// initial returns the scopes that a client should ask for when it signs in.
func (s *scopes) initial() []string {
	if len(s.required) > 0 {
		return s.required
	}
	return s.supported
}

func (s *scopes) allow(held []string, p capability.Permission) bool {
	opening, guarded := s.opening[p]
	return !guarded || slices.ContainsFunc(opening, func(name string) bool { return slices.Contains(held, name) })
}

func (s *scopes) allowEverything(held []string) bool {
	for p := range s.opening {
		if !s.allow(held, p) {
			return false
		}
	}
	return true
}

// stepUp returns the scopes of a token that would do, or nil if held does. They
// include those held, so that a client loses nothing by asking for them.
func (s *scopes) stepUp(held []string, needed []capability.Permission) []string {
	wanted := slices.Clip(held)
	for _, name := range s.required {
		if !slices.Contains(wanted, name) {
			wanted = append(wanted, name)
		}
	}
	for _, p := range needed {
		if !s.allow(wanted, p) {
			wanted = append(wanted, s.opening[p][0])
		}
	}
	if len(wanted) == len(held) {
		return nil
	}
	return sortedSet(slices.DeleteFunc(wanted, func(name string) bool { return !slices.Contains(s.supported, name) }))
}

// narrowed is the user's grant, less what the token's scopes leave out.
type narrowed struct {
	grant  capability.Grant
	scopes *scopes
	held   []string
}

func (n narrowed) Holds(ctx context.Context, p capability.Permission) (bool, error) {
	if !n.scopes.allow(n.held, p) {
		return false, nil
	}
	return n.grant.Holds(ctx, p)
}
