package main

import (
	"context"
	"crypto/rand"
	"encoding/hex"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
	"gorm.io/gorm"
)

var db *gorm.DB

type Upload struct {
	ID    uint
	Token string `gorm:"primaryKey"`
}

func main() {
	s := server.NewMCPServer("uploads", "1.0.0")
	s.AddTool(mcp.NewTool("start_upload"), func(context.Context, mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		secret := make([]byte, 32)
		_, _ = rand.Read(secret)
		upload := &Upload{Token: hex.EncodeToString(secret)}
		db.Create(upload)
		return mcp.NewToolResultText(upload.Token), nil
	})
	s.AddTool(mcp.NewTool("last_upload"), func(context.Context, mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		var upload Upload
		db.Last(&upload)
		return mcp.NewToolResultText(upload.Token), nil // want `tool "last_upload" returns the stored`
	})
	_ = server.ServeStdio(s)
}
