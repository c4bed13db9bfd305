package model

import (
	"slices"

	"github.com/mcplint/mcplint/internal/knowledge/words"
)

// Merge fills in the record of a whole module, from those of its programs and of the packages that nothing imports.
func (p *Program) Merge(parts []*Program) {
	p.Parts = parts
	m := merger{Program: p, inProgram: map[string]bool{}, seen: map[ToolKey]bool{}}
	for _, part := range parts {
		for _, pkg := range part.Packages {
			for _, file := range pkg.Files {
				m.inProgram[file.Name] = m.inProgram[file.Name] || part.Scope == ProgramScope
			}
		}
	}
	// A program has the last word on the code that it links.
	for _, scope := range []Scope{ProgramScope, ModuleScope} {
		for _, part := range parts {
			if part.Scope == scope {
				m.add(part)
			}
		}
	}
	p.Sort()
}

type merger struct {
	*Program
	inProgram map[string]bool // by file
	seen      map[ToolKey]bool
}

func (m merger) add(part *Program) {
	m.Tools, m.Others = append(m.Tools, m.fresh(part.Tools)...), append(m.Others, m.fresh(part.Others)...)
	m.Contracts = append(m.Contracts, part.Contracts...)
	m.Capabilities = append(m.Capabilities, part.Capabilities...)
	m.Servers = append(m.Servers, part.Servers...)
	m.Transports = append(m.Transports, part.Transports...)
	m.Approvals = append(m.Approvals, part.Approvals...)

	if len(part.Tools) > 0 {
		m.Tables.Add(part.Tables)
	}

	earlier := m.Endpoints
	for _, e := range part.Endpoints {
		if !slices.ContainsFunc(earlier, func(old *Endpoint) bool { return repeats(e, old, part.Scope) }) {
			m.Endpoints = append(m.Endpoints, e)
		}
	}
	for _, path := range part.PublicPaths {
		if !slices.ContainsFunc(m.PublicPaths, path.Same) {
			m.PublicPaths = append(m.PublicPaths, path)
		}
	}
}

func (m merger) fresh(tools []*Tool) []*Tool {
	return slices.DeleteFunc(slices.Clone(tools), func(t *Tool) bool {
		repeated, ofLibrary := m.seen[t.Key()], t.Model.Scope == ModuleScope
		m.seen[t.Key()] = true
		leftOut := m.inProgram[t.Pos.File] && (!t.Registered() || t.Name == "")
		// A library that only passes on its caller's tool, as a test harness does, defines none.
		passedOn := t.NameText.Value == words.Hole && !t.Description.Known && len(m.Tools) > 0
		return repeated || ofLibrary && (leftOut || passedOn)
	})
}

// repeats reports whether an endpoint of a part with this scope is one that an earlier part has.
func repeats(e, old *Endpoint, scope Scope) bool {
	sameHandler := e.Transport.Pos == old.Transport.Pos
	if scope == ModuleScope {
		return sameHandler
	}
	sameAddress := (e.Listener == nil) == (old.Listener == nil) && (e.Listener == nil || e.Listener.Address == old.Listener.Address)
	sameRoute := sameAddress && e.Path == old.Path && slices.Equal(e.Methods, old.Methods)
	return sameHandler && sameRoute && e.Transport.Kind == old.Transport.Kind && e.Guard.State == old.Guard.State
}
