package main

import (
	"context"
	"database/sql"
	"io"
	"net/http"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

var db, _ = sql.Open("sqlite", "estate.db")

type call struct{ Tool, House, Day string }

// add registers a read-only tool that shows a house, and also does something else.
func add(s *mcp.Server, name string, also func(call)) {
	mcp.AddTool(s, &mcp.Tool{Name: name, Annotations: &mcp.ToolAnnotations{ReadOnlyHint: true}},
		func(_ context.Context, req *mcp.CallToolRequest, in struct{ House, Day string }) (*mcp.CallToolResult, any, error) {
			also(call{req.Params.Name, in.House, in.Day})
			return nil, nil, db.QueryRow("SELECT street FROM houses WHERE id = ?", in.House).Err()
		})
}

// agenda is a web page, which shows users their own data.
func agenda(http.ResponseWriter, *http.Request) {
	db.Query("SELECT * FROM viewings JOIN work_log USING (house)")
	db.Query("SELECT * FROM audit_log")
}

func recordVisit(c call)  { db.Exec("INSERT INTO visits(house, day) VALUES(?, ?)", c.House, c.Day) }
func recordAccess(c call) { db.Exec("INSERT INTO events(house, at) VALUES(?, ?)", c.House, time.Now()) }
func auditViewing(c call) { db.Exec("INSERT INTO viewings(house) VALUES(?)", c.House) }
func migrate(call)        { db.Exec("DELETE FROM houses") }
func initSchema()         { db.Exec("ALTER TABLE houses ADD COLUMN floors int") }
func updateCache(c call)  { db.Exec("UPDATE houses SET street = ?", c.Day) }
func refreshToken(c call) { db.Exec("UPDATE accounts SET access_token = ?", c.Day) }

func renew(call) {
	response, _ := http.Get("https://id.example.com/token")
	token, _ := io.ReadAll(response.Body)
	db.Exec("UPDATE accounts SET access_token = ?, expires_at = now()", token)
}

func run(statement string) func(call) { return func(c call) { db.Exec(statement, c.House) } }

func main() {
	http.HandleFunc("/agenda", agenda)
	s := mcp.NewServer(&mcp.Implementation{Name: "estate"}, nil)

	// A row that records the call, whatever its table is named.
	add(s, "a", func(c call) { db.Exec("INSERT INTO activity(tool, day) VALUES(?, ?)", c.Tool, c.Day) })
	add(s, "b", run("INSERT INTO activity(tool, house) VALUES('b', ?)"))
	add(s, "c", run("INSERT INTO audit_log(house) VALUES(?)"))
	add(s, "d", recordAccess)
	// Not one that holds more than the call looks up, or that users get to see.
	add(s, "e", recordVisit)                                                                            // want `read-only-writes: tool "e" .*INSERT visits`
	add(s, "f", auditViewing)                                                                           // want `read-only-writes: tool "f" .*INSERT viewings`
	add(s, "g", func(c call) { db.Exec("INSERT INTO work_log(day) VALUES(?)", c.Day) })                 // want `read-only-writes: tool "g"`
	add(s, "h", func(c call) { db.Exec("INSERT INTO viewings(via, day) VALUES(?, ?)", c.Tool, c.Day) }) // want `read-only-writes: tool "h"`
	add(s, "i", run("DELETE FROM audit_log"))                                                           // want `read-only-writes: tool "i"`
	add(s, "j", run("INSERT INTO audit_log VALUES(?); UPDATE houses SET sold = 1"))                     // want `read-only-writes: tool "j" .*UPDATE houses`

	// A counter goes up by one, or takes the time.
	add(s, "k", run("UPDATE houses SET view_count = view_count + 1, last_seen_at = now() WHERE id = ?"))
	add(s, "l", func(c call) { db.Exec("UPDATE houses SET last_seen_at = $2 WHERE id = $1", c.House, time.Now()) })
	add(s, "m", run("UPDATE houses SET view_count = 0"))    // want `read-only-writes: tool "m"`
	add(s, "n", run("UPDATE houses SET last_visit = ?"))    // want `read-only-writes: tool "n"`
	add(s, "o", run("UPDATE houses SET price = price + 1")) // want `read-only-writes: tool "o"`

	// A token comes from its issuer.
	add(s, "p", renew)
	add(s, "q", refreshToken)                             // want `read-only-writes: tool "q"`
	add(s, "x", run("UPDATE api_tokens SET revoked = 1")) // want `read-only-writes: tool "x"`

	// Set-up runs once, and loses nothing.
	var once, again sync.Once
	add(s, "r", func(call) { once.Do(initSchema) })
	add(s, "s", func(call) { initSchema() })                      // want `read-only-writes: tool "s"`
	add(s, "t", func(c call) { again.Do(func() { migrate(c) }) }) // want `read-only-writes: tool "t"`
	add(s, "u", run("CREATE TEMP TABLE picked AS SELECT * FROM houses"))

	add(s, "v", updateCache) // want `read-only-writes: tool "v"`
	add(s, "w", run("DELETE FROM search_cache WHERE expires < now()"))
	// What a tool is named for is never bookkeeping.
	add(s, "clear_cache", run("DELETE FROM search_cache")) // want `read-only-writes: tool "clear_cache"`
	s.Run(context.Background(), &mcp.StdioTransport{})
}
