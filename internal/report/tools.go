package report

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/mcplint/mcplint/internal/model"
	"github.com/mcplint/mcplint/internal/model/schema"
	"github.com/mcplint/mcplint/internal/report/catalog"
	"github.com/mcplint/mcplint/internal/rule/finding"
)

// tools returns the tools of all modules. Two modules of a workspace may serve the same one.
func (r *Report) tools() []catalog.Tool {
	var tools []catalog.Tool
	for _, module := range r.Modules {
		tools = append(tools, module.Catalog.Tools...)
	}
	if len(r.Modules) > 1 {
		slices.SortStableFunc(tools, catalog.Compare)
		tools = slices.CompactFunc(tools, func(a, b catalog.Tool) bool { return catalog.Compare(a, b) == 0 })
	}
	return tools
}

func (r *Report) endpoints() []catalog.Endpoint {
	var endpoints []catalog.Endpoint
	for _, module := range r.Modules {
		endpoints = append(endpoints, module.Catalog.Endpoints...)
	}
	return endpoints
}

func (r *Report) shownEndpoints() []catalog.Endpoint {
	endpoints := r.endpoints()
	for i, e := range endpoints {
		endpoints[i].Path, endpoints[i].Guard = r.Whole.Known().Mask(e.Path), r.Whole.Known().Mask(e.Guard)
	}
	return endpoints
}

// WriteToolTable writes the catalogue for people.
func (r *Report) WriteToolTable(out io.Writer) error {
	return cmp.Or(r.writeTools(out), r.writeShared(out), r.writeSurfaces(out), r.writeChoices(out), r.writeEndpoints(out))
}

func (r *Report) writeShared(out io.Writer) error {
	w := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	head := "\nEVERY TOOL CAN ALSO\tTHROUGH\tAT\n"
	for _, module := range r.Modules {
		for _, kind := range model.EffectKinds {
			if e := module.Catalog.Shared.Witness(kind); e != nil && len(module.Catalog.Tools) > 0 {
				fmt.Fprintf(w, "%s%s\t%s\t%s\n", head, kind, tableCell(r.Whole.Known().Mask(e.What)), tableCell(r.line(e.Pos)))
				head = ""
			}
		}
	}
	return w.Flush()
}

// writeSurfaces lists them if a contract is served on more than MCP.
func (r *Report) writeSurfaces(out io.Writer) error {
	tools := r.tools()
	if !slices.ContainsFunc(tools, func(t catalog.Tool) bool { return !slices.Equal(t.Surfaces, []string{model.MCPSurface}) }) {
		return nil
	}
	w := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(w, "\nTOOL\tSURFACES")
	for _, tool := range tools {
		fmt.Fprintf(w, "%s\t%s\n", tableCell(tool.Label()), tableCell(strings.Join(tool.Surfaces, ", ")))
	}
	return w.Flush()
}

func (r *Report) writeChoices(out io.Writer) error {
	w := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	head := "\nTOOL\tARGUMENT\tCHOOSES THE WHOLE\tGIVEN TO\tAT\n"
	for _, tool := range r.tools() {
		for _, c := range tool.Choices() {
			fmt.Fprintf(w, "%s%s\t%s\t%s\t%s\t%s\n", head, tableCell(tool.Label()), tableCell(c.Argument), c.Of, tableCell(c.Sink), tableCell(r.line(c.Pos)))
			head = ""
		}
	}
	return w.Flush()
}

func (r *Report) writeEndpoints(out io.Writer) error {
	if len(r.endpoints()) == 0 {
		return nil
	}
	w := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(w, "\nENDPOINT\tTRANSPORT\tGUARD\tMOUNTED AT")
	for _, e := range r.shownEndpoints() {
		fmt.Fprintf(w, "%s\t%s\t%s\t%s\n", tableCell(e.Path), e.Transport, tableCell(e.Guard), tableCell(r.line(e.Pos)))
	}
	return w.Flush()
}

func (r *Report) writeTools(out io.Writer) error {
	tools := r.tools()
	if len(tools) == 0 {
		return nil
	}
	w := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(w, "TOOL\tREAD-ONLY\tDESTRUCTIVE\tIDEMPOTENT\tOPEN-WORLD\tEFFECTS\tDEFINED AT")
	for _, tool := range tools {
		place := r.line(tool.Pos)
		if len(tool.Unresolved) > 0 {
			place += " (unresolved: " + strings.Join(tool.Unresolved, ", ") + ")"
		}
		fmt.Fprintf(w, "%s\t%s\t%s\t%s\n", tableCell(tool.Label()), strings.Join(hintCells(tool), "\t"),
			cmp.Or(strings.Join(tool.OwnEffects(), ","), "none"), tableCell(place))
	}
	return w.Flush()
}

func hintCells(tool catalog.Tool) []string {
	var cells []string
	for i, value := range []*bool{tool.ReadOnly, tool.Destructive, tool.Idempotent, tool.OpenWorld} {
		if value == nil && !slices.Contains(tool.Unresolved, model.HintNames[i]) {
			cells = append(cells, "-")
		} else {
			cells = append(cells, answer(value))
		}
	}
	return cells
}

// answer spells a value that is nil if it is not known.
func answer(value *bool) string {
	switch {
	case value == nil:
		return "?"
	case *value:
		return "yes"
	}
	return "no"
}

func tableCell(text string) string { return strings.ReplaceAll(finding.Printable(text), "\t", `\t`) }

type jsonCatalog struct {
	Version   int            `json:"version"`
	Tools     []jsonTool     `json:"tools"`
	Endpoints []jsonEndpoint `json:"endpoints,omitempty"`
	Errors    []string       `json:"errors,omitempty"`
}

type jsonEndpoint struct {
	Path      string `json:"path"`
	Transport string `json:"transport"`
	Guard     string `json:"guard"`
	jsonPlace
}

type jsonTool struct {
	Name string `json:"name"`
	jsonPlace
	catalog.Fields
	Effects      []string     `json:"effects"`
	Choices      []jsonChoice `json:"choices,omitempty"`
	InputSchema  *schema.Node `json:"inputSchema"`
	OutputSchema *schema.Node `json:"outputSchema,omitempty"`
}

type jsonChoice struct {
	Argument string       `json:"argument"`
	Chooses  model.Chosen `json:"chooses"`
	Sink     string       `json:"sink"`
	jsonPlace
}

// WriteToolJSON writes the catalogue for programs.
func (r *Report) WriteToolJSON(w io.Writer) error {
	out := jsonCatalog{Version: jsonVersion, Tools: []jsonTool{}, Errors: r.errorTexts()}
	for _, tool := range r.tools() {
		known := r.Whole.Known()
		input, output := tool.Schemas(known)
		tool.Title, tool.Description = known.Mask(tool.Title), known.Mask(tool.Description)
		var choices []jsonChoice
		for _, c := range tool.Choices() {
			choices = append(choices, jsonChoice{c.Argument, c.Of, c.Sink, r.jsonPlace(c.Pos)})
		}
		out.Tools = append(out.Tools, jsonTool{tool.Name, r.jsonPlace(tool.Pos), tool.Fields, tool.Effects(), choices, input, output})
	}
	for _, e := range r.shownEndpoints() {
		out.Endpoints = append(out.Endpoints, jsonEndpoint{e.Path, e.Transport, e.Guard, r.jsonPlace(e.Pos)})
	}
	return writeIndented(w, out)
}
