// Command stockroom serves a warehouse's inventory.
package main

import (
	"database/sql"
	"flag"
	"log"
	"os"

	_ "github.com/jackc/pgx/v5/stdlib"
	"github.com/mark3labs/mcp-go/server"

	"example.com/libraries/readonlymode/servers/internal/stockroom/handlers"
	"example.com/libraries/readonlymode/servers/internal/stockroom/store"
)

func main() {
	var allowWrites bool
	flag.BoolVar(&allowWrites, "allow-writes", false, "let tools change the inventory")
	flag.Parse()

	db, err := sql.Open("pgx", os.Getenv("STOCKROOM_DSN"))
	if err != nil {
		log.Fatal(err)
	}
	defer db.Close()

	items := store.NewItems(db)
	if !allowWrites {
		items = store.Frozen(items)
	}
	s := server.NewMCPServer("stockroom", "0.6.0")
	handlers.Items(s, items)
	handlers.Suppliers(s, store.NewSuppliers(db, allowWrites))
	if err := server.ServeStdio(s); err != nil {
		log.Print(err)
	}
}
