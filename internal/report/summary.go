package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/project/config"
	"github.com/mcplint/mcplint/internal/report/catalog"
	"github.com/mcplint/mcplint/internal/rule/finding"
)

// Summary returns the lines that close a check.
func (r *Report) Summary() []string {
	var errors, fixable int
	for _, f := range r.Findings {
		if f.Severity == finding.Error {
			errors++
		}
		if f.Fix != nil {
			fixable++
		}
	}
	totals := "no findings"
	switch warnings := len(r.Findings) - errors; {
	case errors > 0 && warnings > 0:
		totals = finding.Count(errors, "error") + " and " + finding.Count(warnings, "warning")
	case errors > 0:
		totals = finding.Count(errors, "error")
	case warnings > 0:
		totals = finding.Count(warnings, "warning")
	}
	if len(r.Errors) > 0 || len(r.Unchecked) > 0 {
		totals += " in what could be checked"
	}
	var asides []string
	for _, aside := range []struct {
		count int
		text  string
	}{{fixable, "fixable with -fix"}, {len(r.Ignored), "ignored"}, {len(r.Baselined), "in the baseline"}} {
		if aside.count > 0 {
			asides = append(asides, fmt.Sprint(aside.count, " ", aside.text))
		}
	}
	if len(asides) > 0 {
		totals += " (" + strings.Join(asides, ", ") + ")"
	}

	lines := append(r.coverage(), r.presets()...)
	if spare := r.spareBaseline(); spare > 0 && len(r.Errors) == 0 {
		lines = append(lines, fmt.Sprintf("the baseline holds %s that this run did not see; \"mcplint baseline\" renews it", finding.Count(spare, "finding")))
	}
	if len(r.Unchecked) > 0 {
		line := "not checked: " + r.Unchecked.String()
		if !r.ListsUnchecked {
			line += "; -unchecked lists them"
		}
		lines = append(lines, line)
	}
	return append(lines, totals)
}

// presets tells which ran and why, where none was named.
func (r *Report) presets() (lines []string) {
	for _, m := range r.Modules {
		s := m.Settings
		if s.PresetReason == "" || !m.Catalog.HasMCP {
			continue
		}
		line := fmt.Sprintf("ran the %s preset, as %s", s.Preset, s.PresetReason)
		if len(r.Modules) > 1 {
			line = finding.Printable(s.Module) + ": " + line
		}
		if s.Preset == config.Audit {
			line += "; -preset=house also requires that tools come from ToTool, with a permission and an approval"
		}
		lines = append(lines, line)
	}
	return lines
}

// spareBaseline counts the places in baselines that a fault could return to unseen.
func (r *Report) spareBaseline() int {
	spare := -len(r.Whole.Baselined)
	for module := range r.Whole.Models {
		for _, count := range module.Baseline {
			spare += count
		}
	}
	return spare
}

// coverage returns lines that tell what was looked at.
func (r *Report) coverage() []string {
	var lines []string
	for _, dir := range r.Nested {
		lines = append(lines, fmt.Sprintf("%s is a module of its own and was not checked; use -C or a go.work file", finding.Printable(r.Path(dir))))
	}
	hasMCP := slices.ContainsFunc(r.Modules, func(m *Module) bool { return m.Catalog.HasMCP })
	if n := len(r.Whole.Accepted); n > 0 {
		lines = append(lines, "the settings accept "+finding.Count(n, "gap")+" in what was checked")
	} else if !hasMCP && len(r.Errors) == 0 {
		return append(lines, "no MCP code found in this module")
	}
	tools, unresolved := r.tools(), 0
	for _, tool := range tools {
		if len(tool.Unresolved) > 0 {
			unresolved++
		}
	}
	line := "found " + finding.Count(len(tools), "tool")
	if unresolved > 0 {
		line += fmt.Sprintf(", %d with unresolved fields that \"mcplint tools\" lists", unresolved)
	}
	return append(lines, line)
}

// ToolSummary returns the lines that close the catalogue.
func (r *Report) ToolSummary() []string {
	lines := r.coverage()
	if partly := slices.DeleteFunc(r.tools(), func(t catalog.Tool) bool { return !slices.Contains(t.Effects(), model.Unknown.String()) }); len(partly) > 0 {
		lines = append(lines, "the effects of "+finding.Count(len(partly), "tool")+" are partly unknown, so a false hint there would go unseen")
	}
	if unknown := slices.DeleteFunc(r.endpoints(), func(e catalog.Endpoint) bool { return !e.Unresolved }); len(unknown) > 0 {
		lines = append(lines, "the guard of "+finding.Count(len(unknown), "endpoint")+" could not be worked out")
	}
	return lines
}
