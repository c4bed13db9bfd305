// Package change tells what a change to a module lets an agent do.
package change

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/mcplint/mcplint/internal/engine"
	"github.com/mcplint/mcplint/internal/knowledge/secret"
	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/project"
	"github.com/mcplint/mcplint/internal/project/baseline"
	"github.com/mcplint/mcplint/internal/project/lock"
	"github.com/mcplint/mcplint/internal/project/lock/snapshot"
	"github.com/mcplint/mcplint/internal/report/catalog"
	"github.com/mcplint/mcplint/internal/rule/finding"
)

// A State is a module as of one revision. It holds no credential and no absolute path, so it can be cached.
type State struct {
	// Surface is the text of the lock that would approve all of it.
	Surface []byte
	// Facts are what a lock does not hold.
	Facts []Fact
	// Standing are the findings that fail a check, and Silenced those that a comment, the settings or the baseline keep quiet.
	Standing, Silenced []Finding
}

// A Fact is one thing that is true of a subject.
type Fact struct {
	Subject lock.Key
	// Aspect names what Value is. A subject may have several values for one.
	Aspect, Value string
	// IsProse says that Value is best compared word by word.
	IsProse bool
}

// A Finding is as much of one as is compared and listed.
type Finding struct {
	baseline.Key
	Line    int
	Message string
}

// The subjects that only facts have.
const (
	kindEndpoint lock.Kind = "endpoint"
	// exists is the aspect of the fact that there is such a subject.
	exists      = ""
	whenOffered = "offered"
)

// StateOf describes a module of a result.
func StateOf(module *project.Module, result *engine.Result) (*State, error) {
	program := result.Models[module]
	surface := snapshot.Of(program, nil, nil)
	surface.Dependencies = nil
	text, err := surface.Encode()
	s := &State{Surface: text, Facts: factsOf(program)}
	for i, fact := range s.Facts {
		mask := func(text string) string { return secret.RedactPaths(result.Known().Mask(text)) }
		s.Facts[i].Subject.Name, s.Facts[i].Value = mask(fact.Subject.Name), mask(fact.Value)
	}
	s.Standing = findingsOf(module, result.Findings)
	s.Silenced = findingsOf(module, slices.Concat(result.Ignored, result.Excluded, result.Baselined))
	return s, err
}

func findingsOf(module *project.Module, all []finding.Finding) (listed []Finding) {
	for _, f := range all {
		listed = append(listed, Finding{baseline.KeyOf(f, module.Settings), f.Pos.Line, f.Message})
	}
	return listed
}

func factsOf(program *model.Program) (facts []Fact) {
	add := func(kind lock.Kind, name, aspect, value string, isProse bool) {
		if fact := (Fact{lock.Key{Kind: kind, Name: name}, aspect, value, isProse}); (value != "" || aspect == exists) && !slices.Contains(facts, fact) {
			facts = append(facts, fact)
		}
	}
	listed := catalog.Of(program)
	for _, tool := range listed.Tools {
		name := cmp.Or(lock.Spell(tool.Label()), "*")
		add(lock.KindTool, name, "title", tool.Title, true)
		for _, c := range tool.Choices() {
			add(lock.KindTool, name, fmt.Sprintf("argument %q chooses the whole", c.Argument), string(c.Of), false)
		}
	}
	for _, tool := range program.Tools {
		offered := "only under some condition"
		if slices.ContainsFunc(tool.Registrations, func(r model.Registration) bool { return r.Certain }) {
			offered = "always"
		}
		add(lock.KindTool, cmp.Or(lock.Spell(tool.NameText.Value), "*"), whenOffered, offered, false)
	}
	for _, other := range program.Others {
		if !other.Kind.IsCalled() {
			add(lock.Kind(other.Kind), other.Pattern(), exists, "", false)
			add(lock.Kind(other.Kind), other.Pattern(), "description", model.Show(other.Description.Value), true)
			add(lock.Kind(other.Kind), other.Pattern(), "effects", other.Effects.Kind().String(), false)
		}
	}
	for _, server := range program.Servers {
		add(lock.KindServer, snapshot.Server(server).ID, "instructions", model.Show(server.Instructions.Value), true)
	}
	for _, e := range listed.Endpoints {
		add(kindEndpoint, e.Path, exists, "", false)
		add(kindEndpoint, e.Path, "transport", e.Transport, false)
		add(kindEndpoint, e.Path, "guard", e.Guard, false)
	}
	return facts
}
