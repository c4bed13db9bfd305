package lock

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// Answers reports whether a name on the command line stands for the entry. A prefix
// needs no *, a fork goes by the module that it replaces, and "KIND:NAME" picks one kind.
func (k Key) Answers(name string) bool {
	name = strings.TrimPrefix(name, string(k.Kind)+":")
	return name == k.Name || k.Kind == KindPath && answersPath(k.Name, name) || k.Kind == KindDependency && name == ModuleOf(k.Name)
}

var shellSafe = regexp.MustCompile(`^[\w/][\w./:@+-]*$`)

// Command returns the shell command that approves an entry.
func Command(name string) string {
	switch {
	case shellSafe.MatchString(name):
		return "mcplint approve " + name
	case strings.HasPrefix(name, "-"):
		return "mcplint approve -- " + shellQuote(name)
	}
	return "mcplint approve " + shellQuote(name)
}

func shellQuote(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }

// Approve returns the lock with some changes of Diff(pinned, source) made, and those
// changes. It refuses one that breaks clients unless the server has a new major version.
//
// A server's pin waits while the source has other changes that break its clients, so that one
// new major version serves for all of them, in whatever order they are approved.
func Approve(pinned, source *Lock, chosen func(Change) bool) (*Lock, []Change, error) {
	changes := Diff(pinned, source)
	waiting, breaking := map[string]bool{}, map[string]bool{} // by server
	var errs []error
	for _, change := range changes {
		if change.Kind == KindEntry && chosen(change) && pinned.IsRewritten(source.entry(change.Name)) {
			errs = append(errs, fmt.Errorf("%s of the catalogue has changed under the same version; raise that", change.Key))
		}
		if !Breaks(change.Details) {
			continue
		}
		for _, id := range pinned.serversOf(change.Name) {
			if chosen(change) {
				breaking[id] = true
				errs = append(errs, pinned.allowsBreaking(change, id, source))
			} else {
				waiting[id] = true
			}
		}
	}
	if err := errors.Join(errs...); err != nil {
		return nil, nil, err
	}

	next := new(Lock)
	if pinned != nil {
		*next = Lock{
			Servers: slices.Clone(pinned.Servers), Tools: slices.Clone(pinned.Tools), Paths: slices.Clone(pinned.Paths),
			Dependencies: slices.Clone(pinned.Dependencies), Catalogue: slices.Clone(pinned.Catalogue),
		}
	}
	var made []Change
	for _, change := range changes {
		take := chosen(change) || change.Free
		if change.Kind == KindServer && waiting[change.Name] {
			if chosen(change) {
				return nil, nil, fmt.Errorf("%s has tools with changes that break clients; approve those with it", change.Key)
			}
			take = false
		} else if change.Kind == KindServer {
			take = take || breaking[change.Name]
		}
		if take {
			next.copyEntry(change, source)
			made = append(made, change)
		}
	}
	for i, pin := range next.Tools {
		if tools := source.Named(pin.Name); len(tools) == 1 {
			next.Tools[i].Optional = tools[0].Optional
		}
	}
	next.Sort()
	return next, made, nil
}

// copyEntry makes an entry what it is in the source.
func (l *Lock) copyEntry(change Change, source *Lock) {
	edit := func(list []string) []string {
		if change.Op == Added {
			return append(list, change.Name)
		}
		return slices.DeleteFunc(list, func(name string) bool { return name == change.Name })
	}
	switch change.Kind {
	case KindServer:
		l.Servers = slices.DeleteFunc(l.Servers, func(s Server) bool { return s.ID == change.Name })
		if server, ok := source.Server(change.Name); ok {
			l.Servers = append(l.Servers, server)
		}
	case KindTool:
		l.Tools = slices.DeleteFunc(l.Tools, func(t Tool) bool { return t.Name == change.Name })
		l.Tools = append(l.Tools, source.Named(change.Name)...)
	case KindPath:
		if plain, ok := l.spelledOut(change.Name); ok && change.Op == Changed {
			l.Paths[slices.Index(l.Paths, plain)] = change.Name
		} else {
			l.Paths = edit(l.Paths)
		}
	case KindEntry:
		l.Catalogue = slices.DeleteFunc(l.Catalogue, func(e Entry) bool { return e.Name == change.Name })
		if change.Op != Removed {
			l.Catalogue = append(l.Catalogue, source.entry(change.Name))
		}
	case KindDependency:
		l.Dependencies = edit(l.Dependencies)
	}
}

// serversOf returns the servers whose clients may call a pinned tool: all, if the pin names none.
func (l *Lock) serversOf(name string) []string {
	var ids []string
	for _, tool := range l.Named(name) {
		ids = append(ids, tool.Servers...)
	}
	if len(ids) == 0 {
		for _, server := range l.Servers {
			ids = append(ids, server.ID)
		}
	}
	return sorted(ids)
}

func (l *Lock) allowsBreaking(change Change, id string, source *Lock) error {
	old, _ := l.Server(id)
	now, ok := source.Server(id)
	if !ok {
		// A new name is no new version. Without a successor, the whole server was withdrawn.
		i := slices.IndexFunc(source.Servers, func(s Server) bool {
			return !slices.ContainsFunc(l.Tools, func(t Tool) bool { return slices.Contains(t.Servers, s.ID) && !slices.Contains(t.Servers, id) }) ||
				slices.ContainsFunc(source.Named(change.Name), func(t Tool) bool { return slices.Contains(t.Servers, s.ID) })
		})
		if i < 0 {
			return nil
		}
		now = source.Servers[i]
	}
	if major(now.Version) > major(old.Version) {
		return nil
	}
	remedy := fmt.Sprintf("raise its version from %s to %d.0.0", cmp.Or(now.Version, `""`), major(old.Version)+1)
	if now.Stamped {
		remedy = fmt.Sprintf("its version is set at build time, so state the next one with -version=%d.0.0", major(old.Version)+1)
	}
	first := change.Details[slices.IndexFunc(change.Details, func(d Detail) bool { return d.Breaking })]
	return fmt.Errorf("%s: %s; that breaks clients and needs a new major version of server %q: %s", change.Key, first.Text, now.ID, remedy)
}
