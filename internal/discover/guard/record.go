package guard

import (
	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/model"
)

// Record returns the verdict as plain data.
func (v Verdict) Record() model.Verdict {
	record := model.Verdict{State: v.State, Guards: v.Guards, Verifies: v.Verifies, ChecksOrigin: v.ChecksOrigin, Reason: v.Reason}
	for _, lapse := range v.Lapses {
		record.Lapses = append(record.Lapses, model.Lapse{Kind: lapse.Kind, Cause: lapse.Record(), Local: lapse.Local, Wildcard: lapse.Wildcard})
	}
	return record
}

// Record returns the cause as plain data.
func (c Cause) Record() model.Cause {
	return model.Cause{Test: At(c.Site), Setting: c.Setting, When: c.String()}
}

// At returns a point with the name of the middleware that it lies in.
func At(site flow.Site) model.Guard { return model.Guard{Name: Name(site).Name, Pos: site.Pos()} }
