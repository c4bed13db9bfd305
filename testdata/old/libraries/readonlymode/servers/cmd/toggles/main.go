// Command toggles manages feature toggles.
package main

import (
	"database/sql"
	"log"
	"os"
	"strconv"

	_ "github.com/jackc/pgx/v5/stdlib"
	"github.com/mark3labs/mcp-go/server"

	"example.com/libraries/readonlymode/servers/internal/toggles/catalog"
)

func main() {
	if v := os.Getenv("TOGGLES_READ_ONLY"); v != "" {
		on, err := strconv.ParseBool(v)
		if err != nil {
			log.Fatalf("TOGGLES_READ_ONLY: %v", err)
		}
		catalog.ReadOnly = on
	}
	db, err := sql.Open("pgx", os.Getenv("TOGGLES_DSN"))
	if err != nil {
		log.Fatal(err)
	}
	defer db.Close()

	s := server.NewMCPServer("toggles", "1.1.0", server.WithRecovery())
	catalog.Install(s, db)
	if err := server.ServeStdio(s); err != nil {
		log.Print(err)
	}
}
