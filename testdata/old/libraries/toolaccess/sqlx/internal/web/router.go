// Package web is the JSON API.
package web

import (
	"encoding/json"
	"errors"
	"log/slog"
	"net/http"
	"strconv"

	"github.com/go-chi/chi/v5"

	"example.com/libraries/toolaccess/sqlx/internal/auth"
	"example.com/libraries/toolaccess/sqlx/internal/service"
	"example.com/libraries/toolaccess/sqlx/internal/store"
)

type API struct {
	Store     *store.Store
	Portfolio *service.Portfolio
	Finance   *service.Finance
}

func (a *API) Routes(r chi.Router) {
	r.Get("/properties", a.listProperties)
	r.Get("/properties/{id}", a.showProperty)
	r.Get("/leases", a.listLeases)
	r.Get("/leases/{id}", a.showLease)
	r.Get("/applicants", a.listApplicants)
	r.Get("/applicants/{id}", a.showApplicant)
	r.Get("/inspections/{id}", a.showInspection)
	r.Get("/vendors", a.listVendors)
	r.Get("/expenses", a.listExpenses)
	r.Get("/expenses/years/{year}", a.expensesOfYear)

	r.Group(func(r chi.Router) {
		r.Use(auth.Require(auth.PortfolioWrite))
		r.Post("/properties/{id}/units", a.createUnit)
		r.Post("/leases/{id}/charges", a.createCharge)
		r.Post("/applicants/{id}/accept", a.acceptApplicant)
		r.Delete("/inspection-items/{id}", a.deleteItem)
		r.Post("/expenses", a.createExpense)
	})

	r.With(auth.Require(auth.PropertyArchive)).Delete("/properties/{id}", a.archiveProperty)
	r.With(auth.Require(auth.LeaseTerminate)).Post("/leases/{id}/terminate", a.terminateLease)

	r.Route("/finance", func(r chi.Router) {
		r.Use(auth.Require(auth.FinanceManage))
		r.Post("/expenses/{id}/approve", a.approveExpense)
		r.Post("/expenses/{id}/void", a.voidExpense)
	})
	r.Put("/settings/payout", a.updatePayout)
}

func pathID(r *http.Request) int64 {
	id, _ := strconv.ParseInt(chi.URLParam(r, "id"), 10, 64)
	return id
}

func decode(w http.ResponseWriter, r *http.Request, v any) bool {
	if err := json.NewDecoder(http.MaxBytesReader(w, r.Body, 1<<20)).Decode(v); err != nil {
		http.Error(w, "bad request", http.StatusBadRequest)
		return false
	}
	return true
}

func fail(w http.ResponseWriter, err error) {
	switch {
	case errors.Is(err, store.ErrNotFound):
		http.Error(w, "not found", http.StatusNotFound)
	case errors.Is(err, auth.ErrForbidden):
		http.Error(w, "forbidden", http.StatusForbidden)
	case errors.Is(err, service.ErrInvalid):
		http.Error(w, "invalid input", http.StatusUnprocessableEntity)
	default:
		slog.Error("request failed", "err", err)
		http.Error(w, "internal error", http.StatusInternalServerError)
	}
}

func respond(w http.ResponseWriter, v any, err error) {
	if err != nil {
		fail(w, err)
		return
	}
	if v == nil {
		w.WriteHeader(http.StatusNoContent)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	json.NewEncoder(w).Encode(v)
}
