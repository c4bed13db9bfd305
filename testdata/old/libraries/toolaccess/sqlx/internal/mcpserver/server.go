// Package mcpserver exposes the application to assistants.
package mcpserver

import (
	"context"
	"net/http"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/libraries/toolaccess/sqlx/internal/auth"
	"example.com/libraries/toolaccess/sqlx/internal/service"
	"example.com/libraries/toolaccess/sqlx/internal/store"
)

type Tools struct {
	Store     *store.Store
	Portfolio *service.Portfolio
	Finance   *service.Finance
	Reports   *service.Reports
}

type idInput struct {
	ID int64 `json:"id" jsonschema:"id of the record"`
}

type searchInput struct {
	Query string `json:"query" jsonschema:"text to look for"`
}

type ack struct {
	OK bool `json:"ok"`
}

type list[T any] struct {
	Items []T `json:"items,omitempty"`
}

func needs[In, Out any](perm auth.Permission, next mcp.ToolHandlerFor[In, Out]) mcp.ToolHandlerFor[In, Out] {
	return func(ctx context.Context, req *mcp.CallToolRequest, in In) (*mcp.CallToolResult, Out, error) {
		if err := auth.Check(ctx, perm); err != nil {
			var zero Out
			return nil, zero, err
		}
		return next(ctx, req, in)
	}
}

func (t *Tools) Handler() http.Handler {
	s := mcp.NewServer(&mcp.Implementation{Name: "rentroll", Version: "2.3.0"}, nil)

	mcp.AddTool(s, &mcp.Tool{Name: "list_properties", Description: "List the properties of an agency."}, t.listProperties)
	mcp.AddTool(s, &mcp.Tool{Name: "find_property", Description: "Find properties by address."}, t.findProperty)
	mcp.AddTool(s, &mcp.Tool{Name: "get_property", Description: "Show a property."}, t.getProperty)
	mcp.AddTool(s, &mcp.Tool{Name: "archive_property", Description: "Archive a property."}, needs(auth.PropertyArchive, t.archiveProperty))
	mcp.AddTool(s, &mcp.Tool{Name: "get_unit", Description: "Show a unit."}, t.getUnit)
	mcp.AddTool(s, &mcp.Tool{Name: "add_unit", Description: "Add a unit to a property."}, needs(auth.PortfolioWrite, t.addUnit))

	mcp.AddTool(s, &mcp.Tool{Name: "get_lease", Description: "Show a lease."}, t.getLease)
	mcp.AddTool(s, &mcp.Tool{Name: "expiring_leases", Description: "List leases that end soon."}, t.expiringLeases)
	mcp.AddTool(s, &mcp.Tool{Name: "add_lease_charge", Description: "Add a charge to a lease."}, needs(auth.PortfolioWrite, t.addLeaseCharge))
	mcp.AddTool(s, &mcp.Tool{Name: "terminate_lease", Description: "End a lease today."}, needs(auth.PortfolioWrite, t.terminateLease))
	mcp.AddTool(s, &mcp.Tool{Name: "rent_roll", Description: "Report leases and rents by status."}, t.rentRoll)
	mcp.AddTool(s, &mcp.Tool{Name: "search_applicants", Description: "Search applicants by name or email."}, t.searchApplicants)
	mcp.AddTool(s, &mcp.Tool{Name: "withdraw_applicant", Description: "Mark an application as withdrawn."}, needs(auth.PortfolioWrite, t.withdrawApplicant))

	mcp.AddTool(s, &mcp.Tool{Name: "grade_inspection_item", Description: "Grade an item of an inspection."}, needs(auth.PortfolioWrite, t.gradeInspectionItem))
	mcp.AddTool(s, &mcp.Tool{Name: "remove_inspection_item", Description: "Remove an item from an inspection."}, t.removeInspectionItem)
	mcp.AddTool(s, &mcp.Tool{Name: "assign_inspection", Description: "Assign an inspection to a colleague."}, needs(auth.PortfolioWrite, t.assignInspection))
	mcp.AddTool(s, &mcp.Tool{Name: "search_vendors", Description: "Search vendors by name or trade."}, t.searchVendors)

	mcp.AddTool(s, &mcp.Tool{Name: "list_expenses", Description: "List recent expenses."}, t.listExpenses)
	mcp.AddTool(s, &mcp.Tool{Name: "export_expenses", Description: "Export the expenses of a year."}, t.exportExpenses)
	mcp.AddTool(s, &mcp.Tool{Name: "top_spending", Description: "Report the largest expenses of a month."}, t.topSpending)
	mcp.AddTool(s, &mcp.Tool{Name: "record_expense", Description: "Record an expense."}, needs(auth.PortfolioWrite, t.recordExpense))
	mcp.AddTool(s, &mcp.Tool{Name: "approve_expense", Description: "Approve a pending expense."}, t.approveExpense)
	mcp.AddTool(s, &mcp.Tool{Name: "void_expense", Description: "Void an expense."}, t.voidExpense)
	mcp.AddTool(s, &mcp.Tool{Name: "set_payout_account", Description: "Change the account that rent is paid out to."}, t.setPayoutAccount)

	return mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return s }, &mcp.StreamableHTTPOptions{Stateless: true})
}
