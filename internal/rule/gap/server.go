package gap

import (
	"go/token"
	"slices"

	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/project/config"
	"github.com/mcplint/mcplint/internal/summary"
	"github.com/mcplint/mcplint/internal/summary/protocol"
)

// Servers returns those of a program that are written on no SDK that mcplint knows.
func Servers(m *model.Program) []*Gap {
	if m.Scope == model.PackageScope || IsAside(folderOf(m.Root), m.Settings) {
		return nil
	}
	isKnown := func(path string) bool { return m.SDKOf(path) != nil || m.Layer.Owns(path) }
	packages := slices.DeleteFunc(slices.Clone(m.Packages), func(p *summary.Package) bool {
		return isKnown(p.Path) || m.Scope != model.ProgramScope && slices.Contains(p.Imports, "testing")
	})
	var gaps []*Gap
	for _, p := range packages {
		for _, sign := range protocol.Of(p.Signs, protocol.MakesServer) {
			if !isKnown(sign.Text) && m.Package(sign.Text) == nil {
				gaps = append(gaps, server(m, sign, "is made by "+sign.Text+", which mcplint does not know",
					"write it on a supported SDK, list that module under analyze if it is built on one"))
			}
		}
	}
	usesSDK := func(p *summary.Package) bool { return slices.ContainsFunc(p.Imports, isKnown) }
	for _, sign := range byHand(packages, usesSDK) {
		gaps = append(gaps, server(m, sign, "speaks the protocol by hand", "write it on a supported SDK"))
	}
	return gaps
}

// byHand returns where the packages of a program serve MCP with no library.
func byHand(packages []*summary.Package, usesSDK func(*summary.Package) bool) []protocol.Sign {
	// The parts of such a server may be in several packages. Beside an SDK, they are likelier to be parts of its server.
	var pooled, found []protocol.Sign
	if !slices.ContainsFunc(packages, usesSDK) {
		for _, p := range packages {
			pooled = append(pooled, p.Signs...)
		}
	}
	answers := protocol.Of(pooled, protocol.Answers, protocol.Greets)
	for _, p := range packages {
		// An SDK's middleware also tells methods apart and builds results.
		mayServe := !usesSDK(p) || protocol.ShakesHands(p.Signs)
		signs := p.Signs
		if len(protocol.Of(signs, protocol.Dispatches)) > 0 {
			signs = slices.Concat(signs, answers)
		}
		if sign, ok := protocol.ByHand(signs); ok && mayServe {
			found = append(found, sign)
		}
	}
	if sign, ok := protocol.ByHand(pooled); ok && found == nil && protocol.ShakesHands(pooled) {
		found = append(found, sign)
	}
	return found
}

func server(m *model.Program, sign protocol.Sign, how, help string) *Gap {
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
