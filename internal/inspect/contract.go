package inspect

import (
	"path"
	"strings"

	"github.com/mcplint/mcplint/internal/discover/surface"
	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/inspect/effect"
	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/summary"
)

func (r *recorder) contract(c *surface.Contract) *model.Contract {
	return once(r.contracts, c, func(record *model.Contract) {
		record.Spec = c.Spec
		for _, permission := range c.Permission.Leaves() {
			record.Permissions = append(record.Permissions, r.permission(permission, c))
		}
	})
}

func (r *recorder) permission(v *flow.Value, c *surface.Contract) model.Permission {
	record := model.Permission{Text: v.Text, Known: v.Scalar()}
	origin := v.Origin
	if origin == nil {
		return record
	}
	record.Pos, record.InSpec = origin.Pos(), origin.Site() == c.Literal
	if id := origin.Const.Name; id != "" && origin.Const.Text == v.Text {
		home := summary.PackageOf(id)
		record.Constant, record.Home = id[len(home)+1:], r.Package(home)
	}
	switch {
	case record.Home == nil || r.roles.IsModule(record.Home):
	case r.roles.IsUseCase(record.Home):
		record.HomeRole = model.UseCaseRole
	default:
		record.HomeRole = model.AdapterRole
	}
	return record
}

// finishContracts records the capability layer, once the tools are listed.
func (r *recorder) finishContracts() {
	for _, c := range r.m.Contracts {
		r.Contracts = append(r.Contracts, r.contract(c))
	}
	shown := map[*model.Contract]bool{}
	for _, t := range r.Tools {
		shown[t.Contract] = shown[t.Contract] || len(t.Effects.Irrefutable()) > 0
	}
	for _, c := range r.m.Capabilities {
		record := &model.Capability{Contract: r.contract(c.Contract)}
		switch {
		case c.Contract == nil || r.Catalogue:
		case c.IsPreview:
			record.Preview, record.Effects = c.Call.Pos(), effect.OfCapability(r.m, c).Record(r.m)
		case !shown[record.Contract]:
			record.Effects = effect.OfCapability(r.m, c).Record(r.m)
			shown[record.Contract] = len(record.Effects.Irrefutable()) > 0
		}
		r.Capabilities = append(r.Capabilities, record)
	}
	if r.Catalogue {
		return
	}
	for _, approval := range r.m.Approvals {
		for _, option := range approval.Value.Options(approval.Site.Cond) {
			if answer := r.m.AlwaysApproves(option.Value); answer != flow.No {
				r.Approvals = append(r.Approvals, r.approval(option.Value, approval.Site.Pos(), answer))
			}
		}
	}
}

func (r *recorder) approval(v *flow.Value, pos summary.Position, always flow.Answer) model.Approval {
	record, leaf := model.Approval{Pos: pos, Unseen: always == flow.Maybe}, v.Unbox()
	if leaf.Kind == flow.Global {
		record.Name = strings.TrimPrefix(path.Ext(leaf.Text), ".")
	} else if v.Type != nil {
		record.Name = v.Type.Deref().Name
	}
	switch declared := r.m.Machine.Declaration(v.Type.Deref()); {
	case leaf.Kind == flow.Global && leaf.Origin != nil:
		record.Used = leaf.Origin.Pos()
	case leaf.Kind == flow.Func && leaf.Sym.Body != nil && !leaf.Sym.Body.Wrapper:
		record.Declared = leaf.Sym.Body.Position()
	case declared != nil:
		record.Declared = declared.Package().Position(declared.Pos)
	}
	return record
}
