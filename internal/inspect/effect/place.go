package effect

import (
	"path"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/discover/surface"
	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/inspect/sqltoken"
	"github.com/mcplint/mcplint/internal/knowledge/names"
	"github.com/mcplint/mcplint/internal/knowledge/table"
	"github.com/mcplint/mcplint/internal/knowledge/words"
	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/summary"
)

// A place is the table, file, key or variable that an effect acts on.
type place struct {
	// key is equal for effects that may act on the same data. It is empty if nothing is known of the place.
	key string
	// name holds the words that the place itself is called by, and not those of the code that uses it.
	name []string
}

func (r *reader) placeOf(e *Effect) place {
	p, known := r.places[e]
	if !known {
		p = findPlace(e)
		r.places[e] = p
	}
	return p
}

func findPlace(e *Effect) place {
	switch {
	case e.statement != nil && e.Table != "":
		return place{tableKey(e.Table), words.Split(e.Table)}
	case e.store != nil:
		name := placeName(e.store)
		return place{"memory " + name, words.Split(name)}
	case e.Medium == model.Files && e.Target != nil:
		return place{"file " + spelling(pathOf(e)), pathWords(e.Site, e.Target)}
	case e.Medium == model.Database && e.Call != nil && e.statement == nil:
		return recordPlace(e.Call)
	case e.Medium == model.Remote && e.Call != nil && e.Target == nil:
		// A client is called for what it reaches: "cache.Client.Set", "PutMetricData".
		return place{name: words.Split(path.Base(table.Unversioned(e.Call.Pkg)) + " " + e.Call.Recv + " " + e.Call.Name)}
	case e.Medium == model.Remote && e.Target != nil:
		return place{name: words.Split(spelling(e.Target))}
	}
	return place{}
}

func tableKey(table string) string { return "table " + table }

// pathOf returns the path of the file that an effect acts on, though it may go through an open file.
func pathOf(e *Effect) *flow.Value {
	if opener := e.Target.From(); opener != nil && e.Target.Type.Is("os.File") && firstString(opener) != nil {
		return firstString(opener)
	}
	return e.Target
}

// spelling returns the known parts of a path or key, and the names of the settings in it.
func spelling(v *flow.Value) string {
	var b strings.Builder
	for _, part := range flow.Texts(v)[0] {
		switch maker := part.From(); {
		case part.Kind == flow.String || part.Kind == flow.Setting:
			b.WriteString(part.Text)
		case maker != nil && maker.Name == "Join" && strings.HasPrefix(maker.Pkg, "path"):
			for _, item := range maker.Items(maker.Arg(0)) {
				b.WriteString("/" + flow.Texts(item.Value)[0].String())
			}
		default:
			b.WriteString(flow.Hole)
		}
	}
	return b.String()
}

// recordPlace returns the place of a call of an ORM or a key-value store: its table, collection,
// bucket or type of record, or else its key.
func recordPlace(c *flow.Call) place {
	var names []string
	for _, link := range append(chain(c.Receiver()), c) {
		if name, _ := link.Arg(0).Str(); name != "" && (link.Name == "Table" || link.Name == "Collection" || strings.Contains(link.Name, "Bucket")) {
			return place{tableKey(name), words.Split(name)}
		}
		if link.Pkg == c.Pkg && link.Recv != "" {
			names = append(names, recordTypes(link)...)
		}
	}
	if len(names) == 0 && c.Recv == "" && c.Frame != nil {
		// A generated builder is named for its record, as AuditLogCreate is.
		if said := words.Split(strings.TrimSuffix(c.Frame.Func.Name, c.Frame.Func.Method)); len(said) > 1 && isGenerated(c.Frame.Func) {
			names = []string{strings.Join(said[:len(said)-1], " ")}
		}
	}
	key := firstString(c)
	switch {
	case key != nil && !strings.HasPrefix(c.Name, "Update"):
		return place{"key " + spelling(key), words.Split(spelling(key))}
	case len(names) > 0:
		return place{"record " + names[0], words.Split(names[0])}
	}
	if keys := c.Items(c.Arg(1)); len(keys) > 0 {
		return place{"key " + spelling(keys[0].Value), words.Split(spelling(keys[0].Value))}
	}
	return place{}
}

func isGenerated(fn *summary.Func) bool {
	return fn.Pos.Line > 0 && fn.Package().Files[fn.Pos.File].Generated
}

// recordTypes returns the names of the structs that a call is given, or is given a list of.
func recordTypes(c *flow.Call) []string {
	var names []string
	for _, arg := range c.Params() {
		values := []*flow.Value{arg}
		for _, item := range c.Items(arg) {
			values = append(values, item.Value)
		}
		for _, v := range values {
			t := flow.DynamicType(v).Deref()
			if t != nil && t.Kind == summary.Slice {
				t = t.Elem().Deref()
			}
			if t != nil && t.Kind == summary.Struct && t.Name != "" && t.Pkg != c.Pkg {
				names = append(names, t.Name)
			}
		}
	}
	return names
}

// usage is what all the tools of a model do with each place, by its key.
type usage struct {
	model *surface.Model
	// shown holds the places that a run reads and does not fill itself.
	shown map[string]bool
	// copied holds those that a run fills with what it has fetched, and kept those that get a caller's own data.
	copied, kept map[string]bool
	queried      map[string]bool // by table: some statement in the source reads it
	asked        int             // how often
}

func usageOf(m *surface.Model) *usage {
	u := surface.Remember(m, nil, func() *usage {
		return &usage{model: m, shown: map[string]bool{}, copied: map[string]bool{}, kept: map[string]bool{}, queried: map[string]bool{}}
	})
	u.asked++
	return u
}

// Note tells what a tool that has been called does with each place. Other tools are judged by that.
func Note(t *surface.Tool) { usageOf(t.Model).add(readerOf(t)) }

// NeedsOthers reports whether the effects of a tool can only be judged once all tools are noted.
func NeedsOthers(t *surface.Tool) bool {
	u := usageOf(t.Model)
	asked := u.asked
	all := ofTool(t)
	if u.asked == asked {
		surface.Remember(t.Model, t, func() Effects { return all })
	}
	return u.asked != asked
}

func (u *usage) add(r *reader) {
	written := map[string]bool{}
	for _, e := range r.all {
		if key := r.placeOf(e).key; e.Kind&model.Write != 0 && isDefinite(key) {
			if written[key] = true; u.kept[key] && u.copied[key] {
				continue
			}
			data := r.contentsOf(e)
			u.kept[key] = u.kept[key] || data.freshValue
			u.copied[key] = u.copied[key] || r.copies(e, data)
		}
	}
	for _, e := range r.all {
		var keys []string
		for _, s := range e.statements {
			for _, table := range s.Reads {
				keys = append(keys, tableKey(table))
			}
		}
		if e.statement == nil && looksInto(e) {
			keys = append(keys, r.placeOf(e).key)
		}
		for _, key := range keys {
			u.shown[key] = u.shown[key] || isDefinite(key) && !written[key]
		}
	}
}

// isDefinite reports whether enough is known of a place to tell it from others.
func isDefinite(key string) bool {
	_, name, _ := strings.Cut(key, " ")
	return strings.Trim(name, flow.Hole+"/") != ""
}

// looksInto reports whether an effect reads what a place holds, and does not only ask whether it exists.
func looksInto(e *Effect) bool {
	return e.Kind&(model.Read|model.Changes) == model.Read && e.Call != nil && !names.ProbesFile.In(e.Call.Name)
}

// readBack reports whether some tool reads the place of an effect or, for a table, any statement in the source does.
// That covers the routes, which are not run.
func (r *reader) readBack(e *Effect) bool {
	u := usageOf(r.model)
	return u.shown[r.placeOf(e).key] || e.Table != "" && u.isQueried(e.Table)
}

func (u *usage) isQueried(table string) bool {
	queried, known := u.queried[table]
	if !known {
		queried = slices.ContainsFunc(u.model.Packages, func(p *summary.Package) bool { return queries(p, table) })
		u.queried[table] = queried
	}
	return queried
}

// queries reports whether a statement of a package, or a piece of one, takes rows from a table.
func queries(p *summary.Package, table string) bool {
	for text := range textsWith(p, table) {
		tokens, _ := sqltoken.Split(text)
		isSQL := slices.Contains(tokens, "SELECT") || strings.Contains(text, "FROM") || strings.Contains(text, "JOIN")
		if isSQL && slices.Contains(tablesRead(tokens), table) {
			return true
		}
	}
	return false
}
