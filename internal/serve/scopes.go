package serve

import (
	"context"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/capability"
)

// validScope is RFC 6749's scope-token, which needs no escaping in a challenge.
var validScope = regexp.MustCompile(`^[\x21\x23-\x5B\x5D-\x7E]+$`)

// Scopes decides what a token's scopes let through.
type Scopes struct {
	prefix    string // of a scope as a client asks for it
	required  []string
	supported []string
	// opening lists, for each permission of the catalogue that needs a scope, the
	// scopes that let it through, narrowest first.
	opening map[capability.Permission][]string
}

func newScopes[V any](cfg *Config[V], ops []*Operation[V]) (*Scopes, error) {
	names := slices.Sorted(maps.Keys(cfg.Scopes))
	s := &Scopes{
		prefix:    cfg.ScopePrefix,
		required:  slices.Clone(cfg.RequiredScopes),
		supported: sortedSet(slices.Concat(names, cfg.RequiredScopes)),
		opening:   map[capability.Permission][]string{},
	}
	for _, name := range s.supported {
		if !validScope.MatchString(s.prefix + name) {
			return nil, fmt.Errorf("scope %q is not printable ASCII without spaces, quotes or backslashes", s.prefix+name)
		}
	}
	slices.SortStableFunc(names, func(a, b string) int { return len(cfg.Scopes[a]) - len(cfg.Scopes[b]) })
	for _, op := range ops {
		needed := op.Spec.Permission
		if len(names) == 0 || needed == capability.Public {
			continue
		}
		s.opening[needed] = slices.DeleteFunc(slices.Clone(names), func(name string) bool {
			return !slices.Contains(cfg.Scopes[name], needed)
		})
		if len(s.opening[needed]) == 0 {
			return nil, fmt.Errorf("%q needs %s, which is under none of Config.Scopes", op.Name, needed)
		}
	}
	return s, nil
}

func sortedSet(names []string) []string {
	slices.Sort(names)
	return slices.Compact(names)
}

// spell returns scopes as a client asks for them.
func (s *Scopes) spell(names []string) (spelled []string) {
	for _, name := range names {
		spelled = append(spelled, s.prefix+name)
	}
	return spelled
}

// bare returns those of a token as the settings name them.
func (s *Scopes) bare(held []string) []string {
	if s.prefix == "" {
		return held
	}
	names := make([]string, len(held))
	for i, name := range held {
		names[i] = strings.TrimPrefix(name, s.prefix)
	}
	return names
}

// Needed returns the scopes to ask for before a call that needs a permission.
func (s *Scopes) Needed(p capability.Permission) []string {
	return s.spell(s.stepUp(nil, []capability.Permission{p}))
}

// initial returns the scopes that a client should ask for when it signs in.
func (s *Scopes) initial() []string {
	if len(s.required) > 0 {
		return s.required
	}
	return s.supported
}

func (s *Scopes) allow(held []string, p capability.Permission) bool {
	opening, guarded := s.opening[p]
	return !guarded || slices.ContainsFunc(opening, func(name string) bool { return slices.Contains(held, name) })
}

// AllowEverything reports whether no call can lack a scope.
func (s *Scopes) AllowEverything(held []string) bool {
	for p := range s.opening {
		if !s.allow(held, p) {
			return false
		}
	}
	return true
}

// stepUp returns the scopes of a token that would do, or nil if held does. They
// include those held, so that a client loses nothing by asking for them.
func (s *Scopes) stepUp(held []string, needed []capability.Permission) []string {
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
	scopes *Scopes
	held   []string
}

func (n narrowed) Holds(ctx context.Context, p capability.Permission) (bool, error) {
	if !n.scopes.allow(n.held, p) {
		return false, nil
	}
	return n.grant.Holds(ctx, p)
}
