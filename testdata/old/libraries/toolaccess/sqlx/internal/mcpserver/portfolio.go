package mcpserver

import (
	"context"
	"fmt"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/libraries/toolaccess/sqlx/internal/auth"
	"example.com/libraries/toolaccess/sqlx/internal/store"
)

type listPropertiesInput struct {
	AgencyID int64 `json:"agency_id,omitempty" jsonschema:"defaults to the current agency"`
}

func (t *Tools) pickAgency(ctx context.Context, requested int64) (int64, error) {
	who := auth.From(ctx)
	if requested == 0 {
		return who.AgencyID, nil
	}
	member, err := t.Store.IsMember(ctx, requested, who.UserID)
	if err != nil {
		return 0, err
	}
	if !member {
		return 0, auth.ErrForbidden
	}
	return requested, nil
}

func (t *Tools) listProperties(ctx context.Context, _ *mcp.CallToolRequest, in listPropertiesInput) (*mcp.CallToolResult, list[store.Property], error) {
	agencyID, err := t.pickAgency(ctx, in.AgencyID)
	if err != nil {
		return nil, list[store.Property]{}, err
	}
	rows, err := t.Store.Properties(ctx, agencyID)
	return nil, list[store.Property]{Items: rows}, err
}

func (t *Tools) findProperty(ctx context.Context, _ *mcp.CallToolRequest, in searchInput) (*mcp.CallToolResult, list[store.Property], error) {
	rows, err := t.Store.PropertiesByAddress(ctx, auth.From(ctx), in.Query)
	return nil, list[store.Property]{Items: rows}, err
}

func (t *Tools) getProperty(ctx context.Context, _ *mcp.CallToolRequest, in idInput) (*mcp.CallToolResult, store.Property, error) {
	prop, err := t.Portfolio.Property(ctx, in.ID)
	return nil, prop, err
}

func (t *Tools) archiveProperty(ctx context.Context, _ *mcp.CallToolRequest, in idInput) (*mcp.CallToolResult, ack, error) {
	err := t.Portfolio.Archive(ctx, in.ID)
	return nil, ack{OK: err == nil}, err
}

func (t *Tools) getUnit(ctx context.Context, _ *mcp.CallToolRequest, in idInput) (*mcp.CallToolResult, store.Unit, error) {
	unit, err := t.Portfolio.Unit(ctx, in.ID)
	return nil, unit, err
}

type addUnitInput struct {
	PropertyID int64  `json:"property_id"`
	Label      string `json:"label"`
	Bedrooms   int    `json:"bedrooms"`
}

func (t *Tools) addUnit(ctx context.Context, _ *mcp.CallToolRequest, in addUnitInput) (*mcp.CallToolResult, ack, error) {
	if err := t.Portfolio.AddUnit(ctx, in.PropertyID, in.Label, in.Bedrooms); err != nil {
		return nil, ack{}, fmt.Errorf("add unit: %w", err)
	}
	return nil, ack{OK: true}, nil
}

func (t *Tools) getLease(ctx context.Context, _ *mcp.CallToolRequest, in idInput) (*mcp.CallToolResult, store.Lease, error) {
	if !auth.From(ctx).Can(auth.PortfolioRead) {
		return nil, store.Lease{}, auth.ErrForbidden
	}
	lease, err := t.Store.Lease(ctx, in.ID) // want `unchecked-record: .*tool "get_lease"`
	if err != nil {
		return nil, store.Lease{}, fmt.Errorf("lease %d: %w", in.ID, err)
	}
	return nil, lease, nil
}

type expiringInput struct {
	Days int `json:"days" jsonschema:"how many days to look ahead"`
}

func (t *Tools) expiringLeases(ctx context.Context, _ *mcp.CallToolRequest, in expiringInput) (*mcp.CallToolResult, list[store.Lease], error) {
	rows, err := t.Store.LeasesEndingBefore(ctx, auth.From(ctx).AgencyID, time.Now().AddDate(0, 0, in.Days))
	return nil, list[store.Lease]{Items: rows}, err
}

type chargeInput struct {
	LeaseID int64  `json:"lease_id"`
	Memo    string `json:"memo"`
	Cents   int64  `json:"amount_cents"`
}

func (t *Tools) addLeaseCharge(ctx context.Context, _ *mcp.CallToolRequest, in chargeInput) (*mcp.CallToolResult, ack, error) {
	err := t.Store.AddCharge(ctx, auth.From(ctx).AgencyID, in.LeaseID, in.Memo, in.Cents)
	return nil, ack{OK: err == nil}, err
}

func (t *Tools) terminateLease(ctx context.Context, _ *mcp.CallToolRequest, in idInput) (*mcp.CallToolResult, ack, error) {
	err := t.Portfolio.TerminateLease(ctx, in.ID) // want `skipped-permission: .*tool "terminate_lease"`
	return nil, ack{OK: err == nil}, err
}

type rentRollInput struct {
	Status string `json:"status" jsonschema:"active or terminated"`
}

func (t *Tools) rentRoll(ctx context.Context, _ *mcp.CallToolRequest, in rentRollInput) (*mcp.CallToolResult, list[store.Lease], error) {
	rows, err := t.Reports.RentRoll(ctx, in.Status)
	return nil, list[store.Lease]{Items: rows}, err
}

func (t *Tools) searchApplicants(ctx context.Context, _ *mcp.CallToolRequest, in searchInput) (*mcp.CallToolResult, list[store.Applicant], error) {
	rows, err := t.Store.SearchApplicants(ctx, auth.From(ctx).AgencyID, in.Query)
	return nil, list[store.Applicant]{Items: rows}, err
}

func (t *Tools) withdrawApplicant(ctx context.Context, _ *mcp.CallToolRequest, in idInput) (*mcp.CallToolResult, store.Applicant, error) {
	app, err := t.Portfolio.WithdrawApplicant(ctx, in.ID)
	return nil, app, err
}
