// Command pgops gives an agent access to a PostgreSQL database.
package main

import (
	"context"
	"flag"
	"log"
	"os"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/libraries/readonlymode/servers/internal/pgops/tools"
)

func main() {
	dsn := flag.String("dsn", os.Getenv("DATABASE_URL"), "connection string")
	readOnly := flag.Bool("read-only", false, "do not let the agent change the database")
	maxRows := flag.Int("max-rows", 500, "most rows in one answer")
	flag.Parse()

	ctx := context.Background()
	pool, err := pgxpool.New(ctx, *dsn)
	if err != nil {
		log.Fatal(err)
	}
	defer pool.Close()

	server := mcp.NewServer(&mcp.Implementation{Name: "pgops", Version: "0.9.2"}, nil)
	tools.New(pool, tools.WithReadOnly(*readOnly), tools.WithMaxRows(*maxRows)).Register(server)
	if err := server.Run(ctx, &mcp.StdioTransport{}); err != nil {
		log.Print(err)
	}
}
