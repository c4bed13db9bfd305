package usecase

import (
	"context"

	"github.com/mcplint/mcplint/capability"

	"example.com/libraries/viewerflow/pgx/internal/account"
	"example.com/libraries/viewerflow/pgx/internal/db"
	"example.com/libraries/viewerflow/pgx/internal/money"
)

type ListPlansInput struct{}

var ListPlansContract = capability.DefineContract[ListPlansInput, []db.Plan]("list_plans", capability.Spec{
	Description: "List the subscription plans on offer.",
	Permission:  capability.Public,
	ReadOnly:    true,
})

func ListPlans(svc *money.Service) capability.Capability[account.Viewer, ListPlansInput, []db.Plan] {
	return capability.Implement(ListPlansContract,
		func(ctx context.Context, _ account.Viewer, _ ListPlansInput) ([]db.Plan, error) {
			return svc.Plans(ctx)
		})
}

type ShowInvoiceInput struct {
	InvoiceID string `json:"invoice_id"`
}

var ShowInvoiceContract = capability.DefineContract[ShowInvoiceInput, db.Invoice]("show_invoice", capability.Spec{
	Description: "Show one invoice.",
	Permission:  account.BillingRead,
	ReadOnly:    true,
})

func ShowInvoice(svc *money.Service) capability.Capability[account.Viewer, ShowInvoiceInput, db.Invoice] {
	return capability.Implement(ShowInvoiceContract,
		func(ctx context.Context, viewer account.Viewer, in ShowInvoiceInput) (db.Invoice, error) {
			return svc.Invoice(ctx, viewer, in.InvoiceID)
		})
}

type ListInvoicesInput struct {
	OrgID string `json:"org_id,omitempty"`
}

var ListInvoicesContract = capability.DefineContract[ListInvoicesInput, []db.Invoice]("list_invoices", capability.Spec{
	Description: "List an organisation's invoices, by default the current one's.",
	Permission:  account.BillingRead,
	ReadOnly:    true,
})

func ListInvoices(svc *money.Service) capability.Capability[account.Viewer, ListInvoicesInput, []db.Invoice] {
	return capability.Implement(ListInvoicesContract,
		func(ctx context.Context, viewer account.Viewer, in ListInvoicesInput) ([]db.Invoice, error) {
			return svc.Invoices(ctx, viewer, in.OrgID)
		})
}

type SubmitExpenseInput struct {
	Category string `json:"category"`
	Cents    int64  `json:"cents"`
}

var SubmitExpenseContract = capability.DefineContract[SubmitExpenseInput, string]("submit_expense", capability.Spec{
	Description: "Claim an expense.",
	Permission:  account.ExpenseWrite,
	Destructive: false,
})

func SubmitExpense(svc *money.Service) capability.Capability[account.Viewer, SubmitExpenseInput, string] {
	return capability.Implement(SubmitExpenseContract,
		func(ctx context.Context, viewer account.Viewer, in SubmitExpenseInput) (string, error) {
			return svc.Submit(ctx, viewer, in.Category, in.Cents)
		})
}

type ApproveExpenseInput struct {
	ExpenseID string `json:"expense_id"`
	Role      string `json:"role"`
}

var ApproveExpenseContract = capability.DefineContract[ApproveExpenseInput, Done]("approve_expense", capability.Spec{
	Description: "Approve a claimed expense.",
	Permission:  account.ExpenseWrite,
	Destructive: false,
})

func ApproveExpense(svc *money.Service) capability.Capability[account.Viewer, ApproveExpenseInput, Done] {
	return capability.Implement(ApproveExpenseContract,
		func(ctx context.Context, viewer account.Viewer, in ApproveExpenseInput) (Done, error) {
			return Done{}, svc.Approve(ctx, viewer, money.Decision{ExpenseID: in.ExpenseID, ApproverRole: in.Role})
		})
}

type OrgSummaryInput struct {
	OrgID string `json:"org_id"`
}

var OrgSummaryContract = capability.DefineContract[OrgSummaryInput, money.Summary]("org_summary", capability.Spec{
	Description: "Total the expenses of one of the user's organisations.",
	Permission:  account.FleetRead,
	ReadOnly:    true,
})

func OrgSummary(svc *money.Service) capability.Capability[account.Viewer, OrgSummaryInput, money.Summary] {
	return capability.Implement(OrgSummaryContract,
		func(ctx context.Context, viewer account.Viewer, in OrgSummaryInput) (money.Summary, error) {
			return svc.Summary(ctx, viewer, in.OrgID)
		})
}

type MonthlySpendInput struct {
	Category string `json:"category,omitempty"`
}

var MonthlySpendContract = capability.DefineContract[MonthlySpendInput, []money.Month]("monthly_spend", capability.Spec{
	Description: "Total expenses by month, of one category or of all.",
	Permission:  account.FleetRead,
	ReadOnly:    true,
})

func MonthlySpend(svc *money.Service) capability.Capability[account.Viewer, MonthlySpendInput, []money.Month] {
	return capability.Implement(MonthlySpendContract,
		func(ctx context.Context, viewer account.Viewer, in MonthlySpendInput) ([]money.Month, error) {
			return svc.MonthlySpend(ctx, viewer, in.Category)
		})
}
