package web

import (
	"net/http"
	"strconv"

	"github.com/go-chi/chi/v5"

	"example.com/libraries/toolaccess/sqlx/internal/auth"
	"example.com/libraries/toolaccess/sqlx/internal/store"
)

func (a *API) listProperties(w http.ResponseWriter, r *http.Request) {
	rows, err := a.Store.Properties(r.Context(), auth.From(r.Context()).AgencyID)
	respond(w, rows, err)
}

func (a *API) showProperty(w http.ResponseWriter, r *http.Request) {
	prop, err := a.Portfolio.Property(r.Context(), pathID(r))
	if err != nil {
		fail(w, err)
		return
	}
	units, err := a.Store.Units(r.Context(), prop.ID)
	respond(w, map[string]any{"property": prop, "units": units}, err)
}

func (a *API) createUnit(w http.ResponseWriter, r *http.Request) {
	var body struct {
		Label    string `json:"label"`
		Bedrooms int    `json:"bedrooms"`
	}
	if !decode(w, r, &body) {
		return
	}
	prop, err := a.Portfolio.Property(r.Context(), pathID(r))
	if err != nil {
		fail(w, err)
		return
	}
	respond(w, nil, a.Portfolio.AddUnit(r.Context(), prop.ID, body.Label, body.Bedrooms))
}

func (a *API) archiveProperty(w http.ResponseWriter, r *http.Request) {
	respond(w, nil, a.Portfolio.Archive(r.Context(), pathID(r)))
}

func (a *API) listLeases(w http.ResponseWriter, r *http.Request) {
	rows, err := a.Store.Leases(r.Context(), auth.From(r.Context()).AgencyID, r.URL.Query().Get("status"))
	respond(w, rows, err)
}

func (a *API) showLease(w http.ResponseWriter, r *http.Request) {
	lease, err := a.Store.Lease(r.Context(), pathID(r))
	if err != nil {
		fail(w, err)
		return
	}
	if lease.AgencyID != auth.From(r.Context()).AgencyID {
		http.NotFound(w, r)
		return
	}
	respond(w, lease, nil)
}

func (a *API) createCharge(w http.ResponseWriter, r *http.Request) {
	var body struct {
		Memo  string `json:"memo"`
		Cents int64  `json:"amount_cents"`
	}
	if !decode(w, r, &body) {
		return
	}
	respond(w, nil, a.Store.AddCharge(r.Context(), auth.From(r.Context()).AgencyID, pathID(r), body.Memo, body.Cents))
}

func (a *API) terminateLease(w http.ResponseWriter, r *http.Request) {
	respond(w, nil, a.Portfolio.TerminateLease(r.Context(), pathID(r)))
}

func (a *API) listApplicants(w http.ResponseWriter, r *http.Request) {
	rows, err := a.Store.Applicants(r.Context(), auth.From(r.Context()).AgencyID)
	respond(w, rows, err)
}

func (a *API) showApplicant(w http.ResponseWriter, r *http.Request) {
	app, err := a.Store.Applicant(r.Context(), auth.From(r.Context()).AgencyID, pathID(r))
	respond(w, app, err)
}

func (a *API) acceptApplicant(w http.ResponseWriter, r *http.Request) {
	app, err := a.Store.Applicant(r.Context(), auth.From(r.Context()).AgencyID, pathID(r))
	if err != nil {
		fail(w, err)
		return
	}
	respond(w, nil, a.Store.SetApplicantStatus(r.Context(), app.ID, "accepted"))
}

func (a *API) showInspection(w http.ResponseWriter, r *http.Request) {
	insp, err := a.Store.Inspection(r.Context(), auth.From(r.Context()).AgencyID, pathID(r))
	if err != nil {
		fail(w, err)
		return
	}
	items, err := a.Store.InspectionItems(r.Context(), insp.ID)
	respond(w, map[string]any{"inspection": insp, "items": items}, err)
}

func (a *API) deleteItem(w http.ResponseWriter, r *http.Request) {
	respond(w, nil, a.Store.DeleteItem(r.Context(), auth.From(r.Context()).AgencyID, pathID(r)))
}

func (a *API) listVendors(w http.ResponseWriter, r *http.Request) {
	rows, err := a.Store.Vendors(r.Context(), auth.From(r.Context()).AgencyID)
	respond(w, rows, err)
}

func (a *API) listExpenses(w http.ResponseWriter, r *http.Request) {
	rows, err := a.Store.Expenses(r.Context(), store.ExpenseFilter{Category: r.URL.Query().Get("category")})
	respond(w, rows, err)
}

func (a *API) expensesOfYear(w http.ResponseWriter, r *http.Request) {
	year, err := strconv.Atoi(chi.URLParam(r, "year"))
	if err != nil {
		http.Error(w, "bad year", http.StatusBadRequest)
		return
	}
	rows, err := a.Store.ExpensesOfYear(r.Context(), auth.From(r.Context()).AgencyID, year)
	respond(w, rows, err)
}

func (a *API) createExpense(w http.ResponseWriter, r *http.Request) {
	var body struct {
		Category string `json:"category"`
		Cents    int64  `json:"amount_cents"`
	}
	if !decode(w, r, &body) {
		return
	}
	who := auth.From(r.Context())
	id, err := a.Finance.Record(r.Context(), who.AgencyID, who.UserID, body.Category, body.Cents)
	respond(w, map[string]int64{"id": id}, err)
}

func (a *API) approveExpense(w http.ResponseWriter, r *http.Request) {
	respond(w, nil, a.Finance.Approve(r.Context(), pathID(r)))
}

func (a *API) voidExpense(w http.ResponseWriter, r *http.Request) {
	respond(w, nil, a.Finance.Void(r.Context(), pathID(r)))
}

func (a *API) updatePayout(w http.ResponseWriter, r *http.Request) {
	if err := auth.Check(r.Context(), auth.FinanceManage); err != nil {
		fail(w, err)
		return
	}
	var body struct {
		IBAN string `json:"iban"`
	}
	if !decode(w, r, &body) {
		return
	}
	respond(w, nil, a.Finance.ChangePayoutAccount(r.Context(), body.IBAN))
}
