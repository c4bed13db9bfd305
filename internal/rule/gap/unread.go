package gap

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/project/config"
	"github.com/mcplint/mcplint/internal/project/unread"
	"github.com/mcplint/mcplint/internal/summary"
	"github.com/mcplint/mcplint/internal/summary/protocol"
)

const buildHelp = "list a build that includes it under builds in the settings"

// Unread returns the servers in the code that a module's run did not read, given the merged model of the rest.
func Unread(m *model.Program, code unread.Code) []*Gap {
	hasServer := slices.ContainsFunc(m.Parts, (*model.Program).HasMCP)
	var gaps []*Gap
	for _, file := range code.Files {
		sign, ok := serverIn(file.Signs, m.Settings.Module)
		if ok && !IsAside(filepath.Dir(file.Name), m.Settings) && (!file.Script || !hasServer) {
			gaps = append(gaps, &Gap{
				Kind: config.FileGap, Subject: m.Settings.Relative(file.Name), Pos: position(sign.Pos), Settings: m.Settings,
				Message: "this MCP server code was not checked, as " + file.Reason + " keeps its file out of every checked build", Help: buildHelp,
			})
		}
	}
	for _, module := range code.Modules {
		// It may have a run of its own, or be a library of the server. Neither excuses a run that checks no server at all.
		_, isDependency := m.Requires[module.Path]
		excused := hasServer && (module.HasSettings || isDependency)
		if sign, ok := serverIn(module.Signs, module.Path); ok && !IsAside(module.Dir, m.Settings) && !excused {
			folder := m.Settings.Relative(module.Dir)
			gaps = append(gaps, &Gap{
				Kind: config.ModuleGap, Subject: folder, Pos: position(sign.Pos), Settings: m.Settings,
				Message: "this MCP server was not checked, as " + folder + " is a module of its own",
				Help:    "run mcplint there with -C, add it to a go.work file",
			})
		}
	}
	return gaps
}

// serverIn returns where the code of a module makes a server or adds a tool.
func serverIn(signs []protocol.Sign, module string) (protocol.Sign, bool) {
	for _, sign := range protocol.Of(signs, protocol.MakesServer, protocol.AddsTool) {
		// That the module's own name has MCP in it says nothing of each of its packages.
		if protocol.IsLibrary(strings.TrimPrefix(sign.Text+"/", module+"/")) {
			return sign, true
		}
	}
	return protocol.ByHand(signs)
}

// UnbuiltFiles returns the files that a server could use, in another build than those checked.
// They fail a run only as findings of [Unbuilt].
func UnbuiltFiles(m *model.Program, code unread.Code) []*Gap {
	linked, leads := map[string]bool{}, map[string]bool{} // by folder, and by import path
	leadsToMCP := func(path string) bool { return leads[path] || m.SDKOf(path) != nil || m.Layer.Owns(path) }
	for _, part := range m.Parts {
		for _, p := range part.Packages {
			if part.HasMCP() {
				linked[folderOf(p)] = true
				leads[p.Path] = leads[p.Path] || slices.ContainsFunc(p.Imports, leadsToMCP)
			}
		}
	}
	var gaps []*Gap
	for _, file := range code.Files {
		dir := filepath.Dir(file.Name)
		mayWire := len(linked) > 0 && !IsAside(dir, m.Settings) && slices.ContainsFunc(file.Imports, leadsToMCP)
		if !file.Script && (linked[dir] || mayWire) {
			gaps = append(gaps, &Gap{
				Kind: config.FileGap, Subject: m.Settings.Relative(file.Name), Settings: m.Settings,
				Pos:     summary.Position{File: file.Name, Line: file.Line, Col: 1},
				Message: "a server could use this file, but " + file.Reason + " keeps it out of every checked build", Help: buildHelp,
			})
		}
	}
	return gaps
}
