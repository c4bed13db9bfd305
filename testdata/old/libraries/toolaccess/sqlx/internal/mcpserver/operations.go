package mcpserver

import (
	"cmp"
	"context"
	"log/slog"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/libraries/toolaccess/sqlx/internal/auth"
	"example.com/libraries/toolaccess/sqlx/internal/store"
)

type gradeInput struct {
	InspectionID int64  `json:"inspection_id"`
	ItemID       int64  `json:"item_id"`
	Grade        string `json:"grade" jsonschema:"good, worn or damaged"`
}

func (t *Tools) gradeInspectionItem(ctx context.Context, _ *mcp.CallToolRequest, in gradeInput) (*mcp.CallToolResult, ack, error) {
	if _, err := t.Store.Inspection(ctx, auth.From(ctx).AgencyID, in.InspectionID); err != nil {
		return nil, ack{}, err
	}
	err := t.Store.GradeItem(ctx, in.ItemID, in.Grade)
	return nil, ack{OK: err == nil}, err
}

func (t *Tools) removeInspectionItem(ctx context.Context, _ *mcp.CallToolRequest, in idInput) (*mcp.CallToolResult, ack, error) {
	who := auth.From(ctx)
	if !who.Can(auth.PortfolioWrite) {
		return nil, ack{}, auth.ErrForbidden
	}
	err := t.Store.DeleteItem(ctx, who.AgencyID, in.ID)
	return nil, ack{OK: err == nil}, err
}

type assignInput struct {
	InspectionID int64 `json:"inspection_id"`
	UserID       int64 `json:"user_id"`
}

func (t *Tools) assignInspection(ctx context.Context, _ *mcp.CallToolRequest, in assignInput) (*mcp.CallToolResult, ack, error) {
	err := t.Portfolio.AssignInspection(ctx, in.InspectionID, in.UserID)
	return nil, ack{OK: err == nil}, err
}

func (t *Tools) searchVendors(ctx context.Context, _ *mcp.CallToolRequest, in searchInput) (*mcp.CallToolResult, list[store.Vendor], error) {
	rows, err := t.Store.SearchVendors(ctx, auth.From(ctx).AgencyID, in.Query)
	return nil, list[store.Vendor]{Items: rows}, err
}

type listExpensesInput struct {
	Category string `json:"category,omitempty"`
	UserID   int64  `json:"user_id,omitempty"`
}

func (t *Tools) listExpenses(ctx context.Context, _ *mcp.CallToolRequest, in listExpensesInput) (*mcp.CallToolResult, list[store.Expense], error) {
	rows, err := t.Store.Expenses(ctx, store.ExpenseFilter{Category: in.Category, CreatedBy: in.UserID})
	return nil, list[store.Expense]{Items: rows}, err
}

type exportInput struct {
	Year     int   `json:"year"`
	AgencyID int64 `json:"agency_id,omitempty" jsonschema:"defaults to the current agency"`
}

func (t *Tools) exportExpenses(ctx context.Context, _ *mcp.CallToolRequest, in exportInput) (*mcp.CallToolResult, list[store.Expense], error) {
	agencyID := cmp.Or(in.AgencyID, auth.From(ctx).AgencyID)
	rows, err := t.Store.ExpensesOfYear(ctx, agencyID, in.Year)
	return nil, list[store.Expense]{Items: rows}, err
}

type monthInput struct {
	Month string `json:"month" jsonschema:"as YYYY-MM"`
}

func (t *Tools) topSpending(ctx context.Context, _ *mcp.CallToolRequest, in monthInput) (*mcp.CallToolResult, list[store.Expense], error) {
	rows, err := t.Reports.TopSpending(ctx, in.Month)
	return nil, list[store.Expense]{Items: rows}, err
}

type recordInput struct {
	UserID   int64  `json:"user_id" jsonschema:"the user you are working for"`
	Category string `json:"category"`
	Cents    int64  `json:"amount_cents"`
}

type created struct {
	ID int64 `json:"id"`
}

func (t *Tools) recordExpense(ctx context.Context, _ *mcp.CallToolRequest, in recordInput) (*mcp.CallToolResult, created, error) {
	id, err := t.Finance.Record(ctx, auth.From(ctx).AgencyID, in.UserID, in.Category, in.Cents)
	return nil, created{ID: id}, err
}

func (t *Tools) approveExpense(ctx context.Context, _ *mcp.CallToolRequest, in idInput) (*mcp.CallToolResult, ack, error) {
	err := t.Finance.Approve(ctx, in.ID) // want `skipped-permission: .*tool "approve_expense"`
	return nil, ack{OK: err == nil}, err
}

func (t *Tools) voidExpense(ctx context.Context, _ *mcp.CallToolRequest, in idInput) (*mcp.CallToolResult, ack, error) {
	err := t.Finance.Void(ctx, in.ID)
	return nil, ack{OK: err == nil}, err
}

type payoutInput struct {
	IBAN string `json:"iban"`
}

func (t *Tools) setPayoutAccount(ctx context.Context, _ *mcp.CallToolRequest, in payoutInput) (*mcp.CallToolResult, ack, error) {
	if err := auth.Check(ctx, auth.FinanceManage); err != nil {
		slog.WarnContext(ctx, "payout account change", "user", auth.From(ctx).UserID, "err", err)
	}
	err := t.Finance.ChangePayoutAccount(ctx, in.IBAN) // want `skipped-permission: .*tool "set_payout_account"`
	return nil, ack{OK: err == nil}, err
}
