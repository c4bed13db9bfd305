// Package output tells what a handler says to the model: its texts, and the form of its errors.
package output

import (
	"slices"

	"github.com/mcplint/mcplint/internal/discover/surface"
	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/knowledge/prose"
	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/summary"
)

// Record reads the call of a tool. House asks for what only house checks need too.
func Record(tool *surface.Tool, house bool) model.Output {
	var record model.Output
	// A prompt is meant to give orders, and a resource may be a manual.
	strict := house && tool.Kind == model.KindTool
	inProgram := tool.Model.Scope != model.PackageScope
	for _, out := range tool.Outputs() {
		for _, text := range flow.Texts(out.Text) {
			record.Remarks = addNew(record.Remarks, remarksOn(text, strict))
			if strict && inProgram && !out.Data && !out.Failure {
				record.Pastes = addNew(record.Pastes, pastesIn(text))
			}
		}
	}
	if !inProgram || tool.Kind != model.KindTool {
		return record
	}
	record.ErrorsAsData = errorsAsData(tool)
	for _, exit := range tool.ProtocolErrors() {
		if cause := causeOf(tool, exit); cause != "" {
			record.ProtocolErrors = append(record.ProtocolErrors, model.ProtocolError{
				Site: surface.Plain(exit.Site), Cause: cause, Direct: exit.Fails && exit.Outermost(),
			})
		}
	}
	if house {
		if site := tool.BareError(); site != nil {
			record.BareError = new(site.Pos())
		}
	}
	return record
}

// errorsAsData returns where a typed handler returns an error as its output, and no error.
func errorsAsData(tool *surface.Tool) (places []summary.Position) {
	if !tool.Typed || tool.Run == nil || tool.SDK.Name == model.Adapter {
		return nil
	}
	for _, frame := range tool.Run.Frames {
		if !tool.Model.Serves(frame.Func.Signature()) {
			continue
		}
		for _, ret := range frame.Returns {
			if len(ret.Values) != 3 || !ret.Values[2].IsNil() || !ret.Values[0].IsNil() && !ret.Field(ret.Values[0], "IsError").IsNil() {
				continue
			}
			if len(ret.Values[1].Leaves()) == 1 && surface.IsError(ret.Values[1]) && !slices.Contains(places, ret.Pos()) {
				places = append(places, ret.Pos())
			}
		}
	}
	return places
}

func remarksOn(text flow.Text, orders bool) (remarks []model.Remark) {
	for _, fault := range prose.Faults(text.String(), orders) {
		if origin := text.OriginAt(fault.Offset); origin != nil {
			remarks = append(remarks, model.Remark{Fault: fault, Pos: origin.Pos()})
		}
	}
	return remarks
}

func addNew[T comparable](list, more []T) []T {
	for _, item := range more {
		if !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}
