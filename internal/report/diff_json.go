package report

import (
	"github.com/mcplint/mcplint/internal/project/lock"
	"github.com/mcplint/mcplint/internal/report/change"
)

type jsonDiff struct {
	Version  int           `json:"version"`
	Revision string        `json:"revision"`
	Changes  []jsonChange  `json:"changes"`
	New      []jsonFinding `json:"new"`
	Fixed    []jsonListed  `json:"fixed"`
	Silenced []jsonListed  `json:"silenced"`
	Errors   []string      `json:"errors,omitempty"`
}

type jsonChange struct {
	Kind     lock.Kind    `json:"kind"`
	Name     string       `json:"name"`
	Change   lock.Op      `json:"change"`
	Breaking bool         `json:"breaking"`
	Details  []jsonDetail `json:"details"`
}

type jsonDetail struct {
	Text     string `json:"text"`
	Breaking bool   `json:"breaking"`
	Was      string `json:"was,omitempty"`
	Now      string `json:"now,omitempty"`
}

type jsonListed struct {
	Check string `json:"check"` // as RULE/CHECK
	Tool  string `json:"tool"`
	jsonPlace
	Message string `json:"message"`
}

func (d *Diff) asJSON() jsonDiff {
	listed := func(findings []change.Finding) []jsonListed {
		out := []jsonListed{}
		for _, f := range findings {
			out = append(out, jsonListed{f.Check, f.Tool, d.jsonPlace(d.placeOf(f)), f.Message})
		}
		return out
	}
	out := jsonDiff{jsonVersion, d.Commit, []jsonChange{}, d.jsonFindings(d.NewFindings()), listed(d.Fixed), listed(d.Silenced), d.errorTexts()}
	for _, c := range d.Changes {
		details := []jsonDetail{}
		for _, detail := range c.Details {
			details = append(details, jsonDetail{detail.Text, detail.Breaking, detail.Was, detail.Now})
		}
		out.Changes = append(out.Changes, jsonChange{c.Kind, c.Name, c.Op, lock.Breaks(c.Details), details})
	}
	return out
}
