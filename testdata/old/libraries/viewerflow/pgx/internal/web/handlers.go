package web

import (
	"context"
	"encoding/csv"
	"net/http"
	"strconv"

	"github.com/mcplint/mcplint/capability"

	"example.com/libraries/viewerflow/pgx/internal/account"
	"example.com/libraries/viewerflow/pgx/internal/db"
	"example.com/libraries/viewerflow/pgx/internal/usecase"
)

func (s *Server) showVehicle(w http.ResponseWriter, r *http.Request) {
	out, err := usecase.ShowVehicle(s.svc.Fleet).Run(r.Context(), callerFor(viewerOf(r)), usecase.ShowVehicleInput{VehicleID: r.PathValue("id")})
	respond(w, out, err)
}

func (s *Server) orgSummary(w http.ResponseWriter, r *http.Request) {
	out, err := usecase.OrgSummary(s.svc.Money).Run(r.Context(), callerFor(viewerOf(r)), usecase.OrgSummaryInput{OrgID: r.PathValue("org")})
	respond(w, out, err)
}

func (s *Server) orgDepots(w http.ResponseWriter, r *http.Request) {
	viewer := viewerOf(r)
	viewer.OrgID = r.PathValue("org")
	out, err := usecase.ListDepots(s.svc.Fleet).Run(r.Context(), callerFor(viewer), usecase.ListDepotsInput{})
	respond(w, out, err)
}

func (s *Server) assign(w http.ResponseWriter, r *http.Request) {
	in := usecase.AssignWorkOrderInput{WorkOrderID: r.PathValue("id"), UserID: r.PathValue("user")}
	out, err := usecase.AssignWorkOrder(s.svc.Workshop).Run(r.Context(), callerFor(viewerOf(r)), in)
	respond(w, out, err)
}

func (s *Server) deleteDocument(w http.ResponseWriter, r *http.Request) {
	if err := s.svc.Fleet.DeleteDocument(r.Context(), viewerOf(r), r.PathValue("id")); err != nil {
		respond(w, nil, err)
		return
	}
	w.WriteHeader(http.StatusNoContent)
}

type invoiceSource interface {
	Invoice(ctx context.Context, viewer account.Viewer, id string) (db.Invoice, error)
}

func (s *Server) invoiceCSV(w http.ResponseWriter, r *http.Request) {
	invoice, err := s.invoices.Invoice(r.Context(), viewerOf(r), r.PathValue("id"))
	if err != nil {
		respond(w, nil, err)
		return
	}
	w.Header().Set("Content-Type", "text/csv")
	csv.NewWriter(w).WriteAll([][]string{{"number", "cents"}, {invoice.Number, strconv.FormatInt(invoice.TotalCents, 10)}})
}

func (s *Server) plans(w http.ResponseWriter, r *http.Request) {
	visitor := capability.Caller[account.Viewer]{Grant: capability.FromPermissions()}
	out, err := usecase.ListPlans(s.svc.Money).Run(r.Context(), visitor, usecase.ListPlansInput{})
	respond(w, out, err)
}

func (s *Server) tripFeed(w http.ResponseWriter, r *http.Request) {
	viewer, err := s.users.ByToken(r.Context(), "feed", r.URL.Query().Get("token"))
	if err != nil {
		http.Error(w, "unknown feed", http.StatusUnauthorized)
		return
	}
	out, err := usecase.ListTrips(s.svc.Fleet).Run(r.Context(), callerFor(viewer), usecase.ListTripsInput{VehicleID: r.URL.Query().Get("vehicle")})
	respond(w, out, err)
}

func (s *Server) wallboard(w http.ResponseWriter, r *http.Request) {
	screen := capability.Caller[account.Viewer]{
		Viewer: account.Viewer{UserID: "wallboard", OrgID: s.cfg.WallboardOrg},
		Grant:  capability.FromPermissions(account.FleetRead),
	}
	out, err := usecase.ListVehicles(s.svc.Fleet).Run(r.Context(), screen, usecase.ListVehiclesInput{})
	w.Header().Set("Refresh", "60")
	respond(w, out, err)
}

func (s *Server) telematics(w http.ResponseWriter, r *http.Request) {
	var in usecase.RecordOdometerInput
	if !decode(w, r, &in) {
		return
	}
	device := account.Viewer{UserID: "telematics", OrgID: s.cfg.TelematicsOrg, Role: account.RoleManager}
	out, err := usecase.RecordOdometer(s.svc.Fleet).Run(r.Context(), callerFor(device), in)
	respond(w, out, err)
}

func (s *Server) mobileExpense(w http.ResponseWriter, r *http.Request) {
	viewer, err := s.users.ByID(r.Context(), r.Header.Get("X-User-Id"))
	if err != nil {
		respond(w, nil, err)
		return
	}
	var in usecase.SubmitExpenseInput
	if !decode(w, r, &in) {
		return
	}
	id, err := usecase.SubmitExpense(s.svc.Money).Run(r.Context(), callerFor(viewer), in)
	respond(w, map[string]string{"id": id}, err)
}
