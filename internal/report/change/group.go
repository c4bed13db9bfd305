package change

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/knowledge/secret"
	"github.com/mcplint/mcplint/internal/project/lock"
)

// A Group is one change, and the names of all that have changed in the same way.
type Group struct {
	lock.Change
	names []string
}

// Grouped lists each kind of change once, as when a helper gives all tools another hint.
func Grouped(changes []lock.Change) (groups []Group) {
	for _, c := range changes {
		i := slices.IndexFunc(groups, func(g Group) bool { return g.Kind == c.Kind && g.Op == c.Op && slices.Equal(g.Details, c.Details) })
		if i < 0 {
			i, groups = len(groups), append(groups, Group{Change: c})
		}
		groups[i].names = append(groups[i].names, secret.RedactPaths(c.Name))
	}
	return groups
}

// Subject names what has changed, as in `2 tools: "a", "b"`.
func (g Group) Subject(quote func(string) string) string {
	var names []string
	for _, name := range g.names {
		names = append(names, quote(name))
	}
	if len(names) == 1 {
		return fmt.Sprint(g.Kind, " ", names[0])
	}
	return fmt.Sprintf("%d %ss: %s", len(names), g.Kind, strings.Join(names, ", "))
}
