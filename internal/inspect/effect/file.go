package effect

import (
	"path"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/knowledge/names"
	"github.com/mcplint/mcplint/internal/knowledge/table"
	"github.com/mcplint/mcplint/internal/knowledge/words"
	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/summary"
)

// The access modes of os.OpenFile, which have these values on every system.
const writeModes = 0x1 | 0x2

// readFileCall finds the path that a call acts on and, if its flags tell, whether it writes.
func readFileCall(e *Effect, byFlags bool) *Effect {
	c := e.Call
	e.Target = firstString(c)
	switch {
	case byFlags:
		e.Kind = openKind(flagsArg(c))
	case strings.HasSuffix(c.Name, "Temp") || c.Name == "TempFile":
		e.Purpose = Temporary
	case c.Recv == "File":
		e.Target = c.Receiver()
	case c.Name == "Rename" || strings.HasSuffix(strings.ToLower(c.Name), "link") && e.Kind == model.Write:
		e.Target = c.Arg(1)
	}
	return e
}

// readStream judges a write by what the writer was opened on, which may have been at start-up.
func readStream(e *Effect) *Effect {
	const maxLayers = 4 // of buffers and encoders
	writer := e.Call.Args[0]
	for range maxLayers {
		opened := chain(writer)
		if len(opened) == 0 {
			break
		}
		switch opener := opened[0]; {
		case opener.Pkg == "os" && opener.Name != "NewFile" && firstString(opener) != nil:
			e.Kind, e.Medium, e.Target = model.Write, model.Files, opener.Result.Nth(0)
			return e
		case opener.Name == "StdinPipe":
			e.Kind, e.Medium = model.Process|model.Unknown, model.Programs
			return e
		case strings.HasPrefix(opener.Name, "Dial"):
			e.Kind, e.Medium = model.Network|model.Unknown, model.Remote
			return e
		case strings.HasPrefix(opener.Name, "New"):
			writer = opener.Arg(0)
		}
	}
	return nil
}

// flagsArg returns the first number after the path, or nil. One before it is a folder's descriptor.
func flagsArg(c *flow.Call) *flow.Value {
	afterPath := false
	return argOfType(c, func(t *summary.Type) bool {
		afterPath = afterPath || isString(t)
		return afterPath && t.Kind == summary.Int
	})
}

func openKind(flags *flow.Value) model.EffectKind {
	if flags == nil {
		return model.Unknown
	}
	var kind model.EffectKind
	for _, leaf := range flags.Leaves() {
		switch {
		case leaf.Kind == flow.Operation && slices.ContainsFunc(leaf.Args, func(v *flow.Value) bool { return openKind(v)&model.Write != 0 }):
			kind |= model.Write
		case !leaf.Scalar():
			kind |= model.Unknown
		case leaf.Int&writeModes != 0:
			kind |= model.Write
		default:
			kind |= model.Read
		}
	}
	return kind
}

// pathWords returns the words in the known parts of a path, in the names of the
// settings and fields that it comes from, and of the functions of os that made it.
func pathWords(at flow.Site, target *flow.Value) []string {
	var said []string
	at.Walk(target, func(v *flow.Value) bool {
		switch {
		case v.Kind == flow.Result && v.Call.Pkg == "os" && v.Call.Name != "ReadFile", v.Kind == flow.Result && v.Call.Pkg == "io/ioutil":
			said = append(said, words.Split(v.Call.Name)...)
		case v.Kind == flow.Result && (!pathMakers[v.Call.Pkg] || v.Call.Pkg == "os"):
			return false
		case v.Has(flow.FromInput) && v.Kind == flow.Field:
			return v.Has(flow.FromLibrary)
		case v.Kind == flow.Global:
			said = append(said, words.Split(path.Ext(v.Text))...)
		case v.Kind == flow.String, v.Kind == flow.Setting, v.Kind == flow.Field:
			said = append(said, words.Split(v.Text)...)
			if v.Origin != nil && v.Origin.Const.Name != "" {
				said = append(said, words.Split(path.Ext(v.Origin.Const.Name))...)
			}
		}
		return v.Kind != flow.Pointer && v.Kind != flow.Struct && v.Kind != flow.Map
	})
	return said
}

// liesUnder reports whether the path of an effect starts with what one of some functions
// returned, or was found by a walk of that.
func liesUnder(e *Effect, makers ...string) bool {
	paths := []*flow.Value{e.Target}
	if e.Frame != nil && e.Frame.Via != nil && strings.HasPrefix(e.Frame.Via.Name, "Walk") {
		paths = append(paths, e.Frame.Via.Arg(0))
	}
	isRoot := func(v *flow.Value) bool { return v.From() != nil && slices.Contains(makers, v.From().ID) }
	return slices.ContainsFunc(paths, func(path *flow.Value) bool { return e.Find(path, isRoot) != nil })
}

// isScratch reports whether a write makes a file that the run then removes or renames.
// One that the caller names may have been there before.
func (r *reader) isScratch(write *Effect, file place) bool {
	path := pathOf(write)
	if !r.madeUp(path, write.Site) && !names.Temporary.Any(file.name) {
		return false
	}
	return slices.ContainsFunc(r.all, func(later *Effect) bool {
		takesAway := later.Medium == model.Files && (later.Kind&model.Delete != 0 || later.Call.Name == "Rename")
		if !takesAway || later.Time < write.Time || firstString(later.Call) == nil {
			return false
		}
		taken := firstString(later.Call)
		return slices.Contains(taken.Leaves(), path) || isDefinite(file.key) && spelling(taken) == spelling(path)
	})
}

// removesOwnFile reports whether e can only remove files of the same run: ones
// that it has written, or whose names it has just made up.
func (r *reader) removesOwnFile(e *Effect) bool {
	return !e.Target.IsNil() && !slices.ContainsFunc(e.Target.Leaves(), func(file *flow.Value) bool {
		return (!file.Scalar() || file.Text != "") && !r.wrote(file, e.Site) && !r.madeUp(file, e.Site)
	})
}

func (r *reader) wrote(file *flow.Value, before flow.Site) bool {
	return slices.ContainsFunc(r.run.Calls, func(c *flow.Call) bool {
		isFile := func(arg *flow.Value) bool { return slices.Contains(arg.Leaves(), file) }
		if c.Time >= before.Time || !slices.ContainsFunc(c.Args, isFile) || flow.Excludes(c.Cond, before.Cond) {
			return false
		}
		if e := r.OfCall(c); e != nil && e.Medium == model.Files {
			return e.Kind == model.Write && e.Target != nil && isFile(e.Target)
		}
		return names.SavesFile.In(c.Name)
	})
}

// madeUp reports whether a path holds a random name or the time of this run.
func (r *reader) madeUp(file *flow.Value, at flow.Site) bool {
	found := false
	at.Walk(file, func(v *flow.Value) bool {
		c := v.From()
		if c == nil {
			return !found && v.Kind != flow.Pointer && v.Kind != flow.Struct && v.Kind != flow.Map
		}
		random := names.RandomPackage.In(table.Unversioned(c.Pkg)) || len(c.Args) == 0 && names.MakesUUID.In(c.ID)
		found = found || (random || c.ID == "time.Time.UnixNano") && c.Time > r.run.Frames[0].Site.Time
		return !found && (pathMakers[c.Pkg] && c.Pkg != "os" || c.Pkg == "strconv" || c.Name == "String")
	})
	return found
}
