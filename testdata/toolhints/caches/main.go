package main

import (
	"context"
	"database/sql"
	"io"
	"net/http"
	"os"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

var db, _ = sql.Open("sqlite", "rates.db")

func add(s *mcp.Server, name string, hints *mcp.ToolAnnotations, work func(string) ([]byte, error)) {
	mcp.AddTool(s, &mcp.Tool{Name: name, Annotations: hints},
		func(_ context.Context, _ *mcp.CallToolRequest, in struct{ Key string }) (*mcp.CallToolResult, any, error) {
			data, err := work(in.Key)
			return nil, data, err
		})
}

func fetch(key string) ([]byte, error) {
	response, err := http.Get("https://rates.example.com/" + key)
	if err != nil {
		return nil, err
	}
	return io.ReadAll(response.Body)
}

func fromFile(key string) ([]byte, error) {
	if data, err := os.ReadFile("rates/" + key); err == nil {
		return data, nil
	}
	data, err := fetch(key)
	if err != nil {
		return nil, err
	}
	return data, os.WriteFile("rates/"+key, data, 0o600)
}

func stored(key string) (data []byte, ok bool) {
	err := db.QueryRow("SELECT data FROM rates WHERE code = ?", key).Scan(&data)
	return data, err == nil
}

func fromTable(key string) ([]byte, error) {
	data, ok := stored(key)
	if !ok {
		data, _ = fetch(key)
		db.Exec("INSERT INTO rates(code, data) VALUES(?, ?)", key, data)
	}
	return data, nil
}

func merge(key string) ([]byte, error) {
	old, err := os.ReadFile("rates/" + key)
	if err != nil {
		return nil, err
	}
	data, _ := fetch(key)
	return data, os.WriteFile("rates/"+key, append(old, data...), 0o600)
}

func download(key string) ([]byte, error) {
	if _, err := os.Stat(key); err == nil {
		return nil, nil
	}
	data, _ := fetch(key)
	return nil, os.WriteFile(key, data, 0o600)
}

func refreshCache(key string) ([]byte, error) { return nil, os.WriteFile("notes/"+key, nil, 0o600) }

func exec(statement string) func(string) ([]byte, error) {
	return func(key string) ([]byte, error) {
		_, err := db.Exec(statement, key)
		return nil, err
	}
}

func main() {
	s := mcp.NewServer(&mcp.Implementation{Name: "rates"}, nil)
	reads := &mcp.ToolAnnotations{ReadOnlyHint: true}
	add(s, "a", reads, fromFile)
	add(s, "b", reads, fromTable)
	add(s, "c", reads, merge)    // want `read-only-writes: tool "c"`
	add(s, "d", reads, download) // want `read-only-writes: tool "d"`

	// The steps make a cache, and a function's name does not.
	add(s, "e", nil, fromFile)       // want `no-hints: tool "e" states no hints, but only reads`
	add(s, "f", reads, refreshCache) // want `read-only-writes: tool "f"`

	// A cache may be emptied. A place that keeps what callers give is none, whatever its name.
	add(s, "g", reads, exec("DELETE FROM rates WHERE code = ?"))
	add(s, "h", reads, exec("DELETE FROM page_cache WHERE url = ?"))
	add(s, "i", reads, exec("INSERT INTO caches(hint) VALUES(?)")) // want `read-only-writes: tool "i"`
	add(s, "j", reads, exec("DELETE FROM caches WHERE hint = ?"))  // want `read-only-writes: tool "j"`
	add(s, "k", reads, func(key string) ([]byte, error) {
		data, _ := fetch(key)
		dir, _ := os.UserCacheDir()
		return data, os.WriteFile(dir+"/"+key, data, 0o600)
	})
	s.Run(context.Background(), &mcp.StdioTransport{})
}
