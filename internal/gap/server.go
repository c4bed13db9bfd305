package gap

import (
	"go/token"
	"slices"

	"github.com/mcplint/mcplint/internal/config"
	"github.com/mcplint/mcplint/internal/protocol"
	"github.com/mcplint/mcplint/internal/summary"
	"github.com/mcplint/mcplint/internal/surface"
)

// Servers returns those of a program that are written on no SDK that mcplint knows.
func Servers(m *surface.Model) []*Gap {
	if m.Scope == surface.PackageScope || IsAside(folderOf(m.Root), m.Settings) {
		return nil
	}
	isKnown := func(path string) bool { return m.SDKOf(path) != nil || m.Layer.Owns(path) }
	var gaps []*Gap
	var pooled []protocol.Sign
	usesSDK := false
	byHand := func(signs []protocol.Sign) {
		if sign, ok := protocol.ByHand(signs); ok {
			gaps = append(gaps, server(m, sign, "speaks the protocol by hand", "write it on a supported SDK"))
		}
	}
	for _, p := range m.Packages {
		if isKnown(p.Path) || m.Scope != surface.ProgramScope && slices.Contains(p.Imports, "testing") {
			continue
		}
		for _, sign := range protocol.Of(p.Signs, protocol.MakesServer) {
			if !isKnown(sign.Text) && m.Package(sign.Text) == nil {
				gaps = append(gaps, server(m, sign, "is made by "+sign.Text+", which mcplint does not know",
					"write it on a supported SDK, list that module under analyze if it is built on one"))
			}
		}
		pooled = append(pooled, p.Signs...)
		usesSDK = usesSDK || slices.ContainsFunc(p.Imports, isKnown)
		if !slices.ContainsFunc(p.Imports, isKnown) || greets(p.Signs) {
			byHand(p.Signs)
		}
	}
	// The parts of one server may be in several packages.
	if len(gaps) == 0 && (!usesSDK || greets(pooled)) {
		byHand(pooled)
	}
	return gaps
}

// greets tells a server from an SDK's middleware, which also tells methods apart and builds results.
func greets(signs []protocol.Sign) bool { return len(protocol.Of(signs, protocol.Greets)) > 0 }

func server(m *surface.Model, sign protocol.Sign, how, help string) *Gap {
	pos := position(sign.Pos)
	home := m.PackageAt(pos)
	if home == nil || !m.Settings.Holds(pos.File) {
		home = m.Root // the folder of a dependency differs from machine to machine
	}
	return &Gap{
		Kind: config.ServerGap, Subject: m.Settings.Relative(folderOf(home)), Pos: pos, Settings: m.Settings,
		Message: "this MCP server was not checked, as it " + how, Help: help,
	}
}

func position(at token.Position) summary.Position {
	return summary.Position{File: at.Filename, Line: at.Line, Col: max(at.Column, 1)}
}
