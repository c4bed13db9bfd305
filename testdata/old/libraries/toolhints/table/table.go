package table

import (
	"context"

	"github.com/go-resty/resty/v2"
	"github.com/jmoiron/sqlx"
	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
	"go.etcd.io/bbolt"
	"gorm.io/gorm"
)

func add(s *server.MCPServer, name string, readOnly bool, work func(context.Context, string) error) {
	tool := mcp.NewTool(name, mcp.WithReadOnlyHintAnnotation(readOnly), mcp.WithDestructiveHintAnnotation(false))
	s.AddTool(tool, func(ctx context.Context, request mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		return mcp.NewToolResultText("done"), work(ctx, request.GetString("arg", ""))
	})
}

const reads, keeps = true, false

type (
	Note       struct{ Text string }
	AuditEntry struct{ Text string }
)

func Gorm(s *server.MCPServer, db *gorm.DB) {
	add(s, "a", reads, func(ctx context.Context, q string) error {
		return db.WithContext(ctx).Where("text = ?", q).Find(&[]Note{}).Error
	})
	add(s, "b", reads, func(_ context.Context, q string) error { return db.Create(&Note{q}).Error })   // want `read-only-writes: tool "b" .*gorm.DB.Create`
	add(s, "c", keeps, func(_ context.Context, q string) error { return db.Delete(&Note{}, q).Error }) // want `non-destructive-deletes: tool "c"`
	add(s, "d", reads, func(_ context.Context, q string) error { return db.Create(&AuditEntry{q}).Error })
	add(s, "e", reads, func(context.Context, string) error { // want `read-only-writes: tool "e" .*DELETE notes`
		return db.Raw("DELETE FROM notes RETURNING *").Scan(&Note{}).Error
	})
	add(s, "f", reads, func(_ context.Context, q string) error { // want `read-only-writes: tool "f" .*gorm.DB.Update`
		return db.Transaction(func(tx *gorm.DB) error { return tx.Model(&Note{}).Update("text", q).Error })
	})
	add(s, "g", reads, func(context.Context, string) error {
		return db.Model(&Note{}).UpdateColumn("view_count", gorm.Expr("view_count + 1")).Error
	})
}

func SQLX(s *server.MCPServer, db *sqlx.DB) {
	add(s, "h", reads, func(ctx context.Context, _ string) error {
		return db.SelectContext(ctx, &[]Note{}, db.Rebind("SELECT * FROM notes"))
	})
	add(s, "i", reads, func(_ context.Context, q string) error { // want `read-only-writes: tool "i" .*UPDATE notes`
		return db.Get(&Note{}, db.Rebind("UPDATE notes SET text = ? RETURNING *"), q)
	})
}

func Resty(s *server.MCPServer, c *resty.Client) {
	add(s, "j", reads, func(_ context.Context, id string) error {
		_, err := c.R().SetHeader("a", "b").Get("/notes/" + id)
		return err
	})
	add(s, "k", reads, func(_ context.Context, id string) error { _, err := c.R().Delete("/notes/" + id); return err })       // want `read-only-writes: tool "k" .*\(DELETE\)`
	add(s, "l", reads, func(_ context.Context, id string) error { _, err := c.R().Execute("PUT", "/notes/"+id); return err }) // want `read-only-writes: tool "l" .*\(PUT\)`
	add(s, "m", reads, func(_ context.Context, q string) error { _, err := c.R().SetBody(q).Post("/search"); return err })
}

func Bolt(s *server.MCPServer, db *bbolt.DB) {
	put := func(bucket string) func(context.Context, string) error {
		return func(_ context.Context, key string) error {
			return db.Update(func(tx *bbolt.Tx) error { return tx.Bucket([]byte(bucket)).Put([]byte(key), nil) })
		}
	}
	add(s, "n", reads, put("notes")) // want `read-only-writes: tool "n" .*Bucket.Put`
	add(s, "o", reads, put("page_cache"))
	add(s, "p", reads, func(context.Context, string) error { // want `read-only-writes: tool "p" .*Bucket.NextSequence`
		return db.Update(func(tx *bbolt.Tx) error { _, err := tx.Bucket([]byte("notes")).NextSequence(); return err })
	})
}
