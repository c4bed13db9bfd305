package surface

import (
	"regexp"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/eval/flow/libraries"
	"github.com/mcplint/mcplint/internal/knowledge/names"
	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/summary"
)

// A TestBinary evaluates tests.
type TestBinary struct {
	builder *Builder
	// Startup is the run of its initialisers and of TestMain.
	Startup *flow.Run
}

// StartTests evaluates the start-up of a test binary.
func StartTests(in model.Input, config Config, packages []*summary.Package, testing *flow.Testing) *TestBinary {
	in.Root, in.Packages = packages[len(packages)-1], packages
	b := NewBuilder(in, config)
	b.Machine = flow.New(flow.Config{
		Packages: b.evaluated(packages),
		Whole:    true, Describe: b.describe, Described: b.described, Stored: b.stored, Serves: b.Serves,
		Leads: func(*summary.Func) bool { return true }, Testing: testing, Libraries: new(libraries.Models),
	})
	b.Model.Machine = b.Machine
	b.Model.Startup = b.Start(func() {
		b.Initialize()
		b.DropParked() // the commands of a main package, which no test binary runs unasked
		for _, path := range []string{in.Root.Path, strings.TrimSuffix(in.Root.Path, "_test")} {
			if i := slices.IndexFunc(packages, func(p *summary.Package) bool { return p.Func(path+".TestMain") != nil }); i >= 0 {
				b.Call(b.FuncValue(packages[i].Func(path + ".TestMain")))
				break
			}
		}
	})
	b.Seal()
	return &TestBinary{b, b.Model.Startup}
}

// Run evaluates one test.
func (t *TestBinary) Run(test *summary.Func) *flow.Run {
	b := t.builder
	run := b.Serve(t.Startup.Cond, func() { b.Call(b.FuncValue(test)) })
	// What a test built would keep its whole run in memory.
	b.built, b.holders, b.afterStartup = nil, nil, nil
	b.Model.Tools, b.Model.Others, b.Model.Servers, b.Model.Transports = nil, nil, nil, nil
	clear(b.builtByName)
	clear(b.tools)
	clear(b.servers)
	b.http.Reset()
	return run
}

// CallsTools reports whether a library function is a way for a client to call a tool, or to get its handler by name.
func (c Config) CallsTools(callee *summary.Callee) bool {
	sym := &flow.Symbol{Tags: c.rolesOf(callee.Pkg, callee.ID)}
	return callee.ID == model.AdapterPackage+"/mcptest.Call" || Plays(sym, CallsTool) || Plays(sym, GetsTool) || Plays(sym, ListsTools)
}

// ToolsCalled returns the names of the tools that c calls as a client, each with a
// [flow.Hole] for what is not known of it.
func (t *TestBinary) ToolsCalled(c *flow.Call) []string {
	name := t.CalledName(c)
	if name == nil {
		return nil
	}
	return spellAll(name.Leaves())
}

// CalledName returns the value that those are spelt from, or nil.
func (t *TestBinary) CalledName(c *flow.Call) *flow.Value {
	switch sdk := t.builder.sdkOf(c.Pkg); {
	case c.ID == model.AdapterPackage+"/mcptest.Call":
		return c.Arg(1)
	case Plays(c.Symbol, CallsTool):
		return sdk.CalledName(c)
	case c.Fn != nil && c.Fn.Kind == flow.Field && c.Fn.Text == "Handler":
		// The handler of a tool that was taken from a server.
		if entry := c.Fn.Args[0]; ComesFrom(entry, GetsTool) {
			return entry.From().Arg(0)
		} else if entry.Kind == flow.Element && ComesFrom(entry.Args[0], ListsTools) {
			return entry.Args[1]
		}
	}
	return nil
}

// CallMethod is the protocol's method for calling a tool.
const CallMethod = "tools/call"

var nameMember = regexp.MustCompile(`"name"\s*:\s*"?([^",}]*)`)

// maxRequestValues bounds the search in one call's arguments, which may lead to all of a server's memory.
const maxRequestValues = 200

// ToolsRequested is like [TestBinary.ToolsCalled] for a JSON-RPC request that is
// written out by hand among the arguments of c, as text or as a value to encode.
func ToolsRequested(c *flow.Call) []string {
	if !names.CarriesMessage.In(c.Name) && !Plays(c.Symbol, TakesMessage) {
		return nil
	}
	var texts, members []*flow.Value
	requests, visited := false, 0
	for _, arg := range c.Params() {
		c.Walk(arg, func(v *flow.Value) bool {
			if visited++; visited > maxRequestValues || v.Kind == flow.Func {
				return false
			}
			switch v.Kind {
			case flow.String, flow.Concat:
				spells := func(part *flow.Value) bool { return strings.Contains(part.Text, CallMethod) }
				texts, requests = append(texts, v), requests || spells(v) || slices.ContainsFunc(v.Args, spells)
				return false
			case flow.Map, flow.Struct, flow.Pointer:
				entries := c.Fields(v)
				if v.Kind == flow.Map {
					entries, _ = c.Entries(v)
				}
				for _, entry := range entries {
					if strings.EqualFold(entry.Key.Text, "name") {
						members = append(members, entry.Value)
					}
				}
			}
			// What a library returns was looked at when it was called, unless it only encodes.
			return v.Kind != flow.Result || names.Marshals.In(v.Call.Name)
		})
	}
	if !requests {
		return nil
	}
	// Spelling is costly, so it waits until there is a request.
	names := spellAll(members)
	for _, text := range spellAll(texts) {
		for _, match := range nameMember.FindAllStringSubmatch(text, -1) {
			names = append(names, match[1])
		}
	}
	return names
}

func spellAll(values []*flow.Value) []string {
	var spelled []string
	for _, v := range values {
		for _, text := range flow.Texts(v) {
			spelled = append(spelled, text.String())
		}
	}
	return spelled
}
