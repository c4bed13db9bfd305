package disclosure

import (
	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/inspect/effect"
	"github.com/mcplint/mcplint/internal/inspect/provenance"
	"github.com/mcplint/mcplint/internal/knowledge/names"
	"github.com/mcplint/mcplint/internal/knowledge/secret"
	"github.com/mcplint/mcplint/internal/summary"
)

// ownName names the credential of the server's that v is, or returns "".
func (s *search) ownName(v *flow.Value) string {
	if v.Has(flow.FromInput|flow.FromCredential|flow.FromViewer) && v.Kind != flow.Setting || !isText(v) {
		return ""
	}
	switch {
	case v.Kind == flow.Result && v.Call.ID == "os.Environ":
		return "whole environment"
	case v.Kind == flow.Setting && isCredential(v.Text) && !isFilledInRequest(v), v.Kind == flow.Field && isCredential(v.Text) && s.isConfiguration(v):
		return v.Text
	}
	return ""
}

func isCredential(name string) bool { return secret.Named(name) || names.ConnectionString.In(name) }

func isText(v *flow.Value) bool {
	return v.Type == nil || v.Type.Kind == summary.String || v.Type.Kind == summary.Slice && v.Type.Elem().Kind <= summary.String
}

// isConfiguration reports whether a field is of something that start-up code has read. One record of many counts as stored.
func (s *search) isConfiguration(v *flow.Value) bool {
	root := rootOf(v)
	for ; v != root; v = v.Args[0] {
		if v.Kind == flow.Element {
			return false
		}
	}
	return root.Kind == flow.Setting || root.Kind == flow.Result && !root.Call.Cond.InRequest()
}

// isFilledInRequest reports whether what looks like a setting is a field of a record that a library has filled during a call.
func isFilledInRequest(setting *flow.Value) bool {
	if len(setting.Args) != 2 {
		return false
	}
	filler := rootOf(setting.Args[1]).From()
	return filler != nil && filler.Cond.InRequest()
}

// rootOf returns what v is a part of, or has been filled in from.
func rootOf(v *flow.Value) *flow.Value {
	for len(v.Args) > 0 && (v.Kind == flow.Field || v.Kind == flow.Element || v.Kind == flow.Cast || v.Kind == flow.Unknown || v.Kind == flow.Box) {
		v = v.Args[0]
	}
	return v
}

// inFailedRequest names the credential in the URL of a request whose error is the value of a step, or returns "".
func (s *search) inFailedRequest(step *provenance.Step) (name string) {
	v, c := step.Value, step.Value.From()
	if c == nil || c.Pkg != "net/http" || v.Int != 1 || c.Recv != "Client" && c.Name != "Get" && c.Name != "Post" {
		return ""
	}
	if maker := c.Arg(0).From(); c.Name == "Do" && maker != nil {
		c = maker
	}
	if address := effect.Address(c); address != nil {
		reader := provenance.Reader{Model: s.tool.Model}
		provenance.First(c.Site, address, func(step *provenance.Step) provenance.Verdict {
			// The client leaves a password out of what it quotes.
			if !reader.Reads(step) || step.Name == "User" {
				return provenance.Ignore
			}
			if secret.Named(s.ownName(step.Value)) {
				name = s.ownName(step.Value)
			}
			return provenance.Follow
		})
	}
	return name
}
