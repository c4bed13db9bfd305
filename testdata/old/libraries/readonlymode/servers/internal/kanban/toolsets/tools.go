package toolsets

import (
	"context"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"example.com/libraries/readonlymode/servers/internal/kanban/api"
)

func reply(body string, err error) (*mcp.CallToolResult, error) {
	if err != nil {
		return mcp.NewToolResultError(err.Error()), nil
	}
	return mcp.NewToolResultText(body), nil
}

func searchCards(c *api.Client) server.ServerTool {
	return server.ServerTool{
		Tool: mcp.NewTool("board_search_cards", mcp.WithDescription("Find cards by text."),
			mcp.WithReadOnlyHintAnnotation(true), mcp.WithDestructiveHintAnnotation(false),
			mcp.WithString("text", mcp.Required())),
		Handler: func(ctx context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			return reply(c.SearchCards(ctx, req.GetString("text", "")))
		},
	}
}

func archiveCard(c *api.Client) server.ServerTool {
	return server.ServerTool{
		Tool: mcp.NewTool("board_archive_card", mcp.WithDescription("Take a card off the board."),
			mcp.WithDestructiveHintAnnotation(false), mcp.WithString("id", mcp.Required())),
		Handler: func(ctx context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			return reply(c.ArchiveCard(ctx, req.GetString("id", "")))
		},
	}
}

func createCard(c *api.Client) server.ServerTool {
	return server.ServerTool{
		Tool: mcp.NewTool("board_create_card", mcp.WithDescription("Add a card to a column."),
			mcp.WithString("column", mcp.Required()), mcp.WithString("title", mcp.Required())),
		Handler: func(ctx context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			return reply(c.CreateCard(ctx, req.GetString("column", ""), req.GetString("title", "")))
		},
	}
}

func deleteCard(c *api.Client) server.ServerTool {
	return server.ServerTool{
		Tool: mcp.NewTool("board_delete_card", mcp.WithDescription("Delete a card."), mcp.WithString("id", mcp.Required())),
		Handler: func(ctx context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			return reply(c.DeleteCard(ctx, req.GetString("id", "")))
		},
	}
}

func deleteLabel(c *api.Client) server.ServerTool {
	return server.ServerTool{
		Tool: mcp.NewTool("board_delete_label", mcp.WithDescription("Delete a label from all cards."), mcp.WithString("name", mcp.Required())),
		Handler: func(ctx context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			return reply(c.DeleteLabel(ctx, req.GetString("name", "")))
		},
	}
}

func comments(c *api.Client, readOnly bool) server.ServerTool {
	return server.ServerTool{
		Tool: mcp.NewTool("board_comments", mcp.WithDescription("Work with a card's comments."),
			mcp.WithString("action", mcp.Required(), mcp.Enum("list", "add", "remove")),
			mcp.WithString("card"), mcp.WithString("text"), mcp.WithString("comment")),
		Handler: func(ctx context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			card := req.GetString("card", "")
			switch req.GetString("action", "list") {
			case "list":
				return reply(c.Comments(ctx, card))
			case "add":
				if readOnly {
					return mcp.NewToolResultError("not available in read-only mode"), nil
				}
				return reply(c.AddComment(ctx, card, req.GetString("text", "")))
			case "remove":
				return reply(c.DeleteComment(ctx, req.GetString("comment", "")))
			}
			return mcp.NewToolResultError("unknown action"), nil
		},
	}
}

func watchers(c *api.Client, readOnly bool) server.ServerTool {
	return server.ServerTool{
		Tool: mcp.NewTool("board_watchers", mcp.WithDescription("Work with a card's watchers."),
			mcp.WithString("action", mcp.Required(), mcp.Enum("list", "add", "remove")),
			mcp.WithString("card", mcp.Required()), mcp.WithString("user")),
		Handler: func(ctx context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			action, card := req.GetString("action", "list"), req.GetString("card", "")
			if readOnly && action != "list" {
				return mcp.NewToolResultError("not available in read-only mode"), nil
			}
			switch action {
			case "list":
				return reply(c.Watchers(ctx, card))
			case "add":
				return reply(c.SetWatcher(ctx, card, req.GetString("user", ""), true))
			case "remove":
				return reply(c.SetWatcher(ctx, card, req.GetString("user", ""), false))
			}
			return mcp.NewToolResultError("unknown action"), nil
		},
	}
}
