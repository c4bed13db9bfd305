// Package handlers registers stockroom's tools.
package handlers

import (
	"context"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"example.com/libraries/readonlymode/servers/internal/stockroom/store"
)

func done(err error) (*mcp.CallToolResult, error) {
	if err != nil {
		return mcp.NewToolResultError(err.Error()), nil
	}
	return mcp.NewToolResultText("done"), nil
}

func Items(s *server.MCPServer, items store.Items) {
	s.AddTool(mcp.NewTool("stock_adjust", mcp.WithDescription("Change an item's quantity."),
		mcp.WithString("sku", mcp.Required()), mcp.WithNumber("delta", mcp.Required())),
		func(ctx context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			return done(items.Adjust(ctx, req.GetString("sku", ""), req.GetInt("delta", 0)))
		})
	s.AddTool(mcp.NewTool("stock_delete_item", mcp.WithDescription("Delete an item."),
		mcp.WithString("sku", mcp.Required())),
		func(ctx context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			return done(items.Delete(ctx, req.GetString("sku", "")))
		})
	s.AddTool(mcp.NewTool("stock_merge_items", mcp.WithDescription("Fold a duplicate item into another."), // want `still-writes: .*tool "stock_merge_items"`
		mcp.WithString("from", mcp.Required()), mcp.WithString("into", mcp.Required())),
		func(ctx context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			return done(items.Merge(ctx, req.GetString("from", ""), req.GetString("into", "")))
		})
}

func Suppliers(s *server.MCPServer, suppliers *store.Suppliers) {
	s.AddTool(mcp.NewTool("stock_add_supplier", mcp.WithDescription("Add a supplier."),
		mcp.WithString("name", mcp.Required())),
		func(ctx context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			return done(suppliers.Add(ctx, req.GetString("name", "")))
		})
	s.AddTool(mcp.NewTool("stock_set_price", mcp.WithDescription("Set a supplier's price for an item."), // want `still-writes: .*tool "stock_set_price"`
		mcp.WithString("supplier", mcp.Required()), mcp.WithString("sku", mcp.Required()), mcp.WithNumber("cents", mcp.Required())),
		func(ctx context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			return done(suppliers.SetPrice(ctx, req.GetString("supplier", ""), req.GetString("sku", ""), req.GetInt("cents", 0)))
		})
	s.AddTool(mcp.NewTool("stock_retire_supplier", mcp.WithDescription("Stop buying from a supplier."), // want `still-writes: .*tool "stock_retire_supplier"`
		mcp.WithString("name", mcp.Required())),
		func(ctx context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			return done(suppliers.Retire(ctx, req.GetString("name", "")))
		})
}
