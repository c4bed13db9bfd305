package report

import (
	"io"

	"github.com/mcplint/mcplint/internal/report/unchecked"
	"github.com/mcplint/mcplint/internal/rule/finding"
	"github.com/mcplint/mcplint/internal/summary"
)

// jsonVersion changes only if a field is removed or changes its meaning.
const jsonVersion = 1

type jsonReport struct {
	Version   int             `json:"version"`
	Findings  []jsonFinding   `json:"findings"`
	Errors    []string        `json:"errors,omitempty"`    // what could not be checked
	Unchecked []jsonUnchecked `json:"unchecked,omitempty"` // likewise, but these fail no run
}

type jsonUnchecked struct {
	Kind unchecked.Kind `json:"kind"`
	Tool string         `json:"tool"`
	jsonPlace
	Message string `json:"message"`
	Help    string `json:"help,omitempty"`
}

type jsonFinding struct {
	Rule     string           `json:"rule"`
	Check    string           `json:"check"`
	Severity finding.Severity `json:"severity"`
	Tool     string           `json:"tool"` // empty unless it is about one tool or contract
	jsonPlace
	Message string     `json:"message"`
	Help    string     `json:"help,omitempty"`
	Related []jsonNote `json:"related"` // the path to the evidence, then other notes
	Fixable bool       `json:"fixable,omitempty"`
}

type jsonPlace struct {
	File   string `json:"file"`
	Line   int    `json:"line"`
	Column int    `json:"column"`
}

type jsonNote struct {
	jsonPlace
	Message string `json:"message"`
}

func (r *Report) jsonPlace(at summary.Position) jsonPlace {
	return jsonPlace{File: r.Path(at.File), Line: at.Line, Column: at.Col}
}

func (r *Report) errorTexts() []string {
	var texts []string
	for _, err := range r.Errors {
		texts = append(texts, err.Error())
	}
	return texts
}

func (r *Report) writeJSON(w io.Writer) error {
	out := jsonReport{Version: jsonVersion, Findings: r.jsonFindings(r.Findings), Errors: r.errorTexts()}
	for _, item := range r.Unchecked {
		f := item.Masked(r.Whole.Known())
		out.Unchecked = append(out.Unchecked, jsonUnchecked{item.Kind, f.Tool, r.jsonPlace(f.Pos), f.Message, f.Help})
	}
	return writeIndented(w, out)
}

func (r *Report) jsonFindings(findings []finding.Finding) []jsonFinding {
	out := []jsonFinding{}
	for _, f := range findings {
		related := []jsonNote{}
		for _, note := range f.Related() {
			related = append(related, jsonNote{r.jsonPlace(note.Pos), note.Message})
		}
		out = append(out, jsonFinding{
			Rule: f.Rule, Check: f.Check, Severity: f.Severity, Tool: f.Tool, jsonPlace: r.jsonPlace(f.Pos),
			Message: f.Message, Help: f.Help, Related: related, Fixable: f.Fix != nil,
		})
	}
	return out
}
