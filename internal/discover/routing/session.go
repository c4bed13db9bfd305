package routing

import (
	"net/http"
	"slices"

	"github.com/mcplint/mcplint/internal/discover/guard"
	"github.com/mcplint/mcplint/internal/eval/flow"
	"github.com/mcplint/mcplint/internal/model"
)

// A SessionCheck guards an app's other routes, and exempts an MCP endpoint, which has a guard of its own.
type SessionCheck struct {
	// Test is where it first judges a credential.
	Test flow.Site
	// Verdict is on a request for a path that is not public.
	guard.Verdict
}

// SessionChecks returns those that requests to the endpoints pass.
func (r *Routes) SessionChecks() []SessionCheck {
	var checks []SessionCheck
	for _, e := range r.Endpoints {
		for _, request := range e.Requests {
			check, ok := e.sessionCheck(request)
			if ok && !slices.ContainsFunc(checks, func(old SessionCheck) bool { return old.Test.Pos() == check.Test.Pos() }) {
				checks = append(checks, check)
			}
		}
	}
	return checks
}

func (e *Endpoint) sessionCheck(r *Request) (SessionCheck, bool) {
	if len(r.Credentials) == 0 || r.Credentials[0].trip == nil {
		return SessionCheck{}, false
	}
	var check SessionCheck
	for _, passage := range r.Credentials[0].trip.passages {
		q := guard.Question{
			Arrivals: []flow.Site{passage}, Runs: []*flow.Run{r.Run}, Refusals: r.refusals(), Stores: r.Stores,
			Paths: e.paths, Method: http.MethodGet, Program: e.tracer.routes.Program(), LastWord: func() bool { return true },
		}
		test := guard.Exempting(q)
		if test == nil {
			continue
		}
		// One middleware may find out who the caller is, and leave it to the next to refuse.
		q.Paths = []string{guard.PrivatePath}
		verdict := guard.Judge(q)
		if !verdict.Unreachable && (check.Test.Frame == nil || verdict.State != model.Open) {
			check = SessionCheck{Test: test.Site(), Verdict: verdict}
		}
		if check.Test.Frame != nil && check.State != model.Open {
			break
		}
	}
	return check, check.Test.Frame != nil
}
