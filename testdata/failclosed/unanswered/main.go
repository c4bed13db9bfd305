// A guard asks another service about the credential, and can do without its answer.
package main

import (
	"context"
	"errors"
	"log"
	"net/http"
	"os"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

var errDown, errDenied = errors.New("down"), errors.New("denied")

func main() {
	mux := http.NewServeMux()
	mux.Handle("/closes", guarded(closes))
	mux.Handle("/retries", guarded(retries))
	mux.Handle("/joins", guarded(joins))
	mux.Handle("/insists", guarded(insists))
	log.Fatal(http.ListenAndServe(":8080", mux))
}

func closes(key string) (err error) {
	resp, err := send(key)
	if err != nil {
		return err
	}
	defer func() { err = resp.Body.Close() }() // want `carries-on: MCP endpoint /closes .* as that overwrites the error`
	return verdict(resp)
}

func joins(key string) (err error) {
	resp, err := send(key)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, resp.Body.Close()) }()
	return verdict(resp)
}

func retries(key string) (err error) {
	for range 3 {
		if err := ask(key); !errors.Is(err, errDown) {
			return err
		}
	}
	return err
}

func insists(key string) (err error) {
	for range 3 {
		if err = ask(key); !errors.Is(err, errDown) {
			return err
		}
	}
	return err
}

func ask(key string) error {
	req, err := http.NewRequest(http.MethodGet, "https://keys.example/"+key, nil)
	if err != nil {
		return err
	}
	resp, err := http.DefaultClient.Do(req)
	if err != nil { // want `carries-on: MCP endpoint /retries .* when http.Client.Do fails`
		return errDown
	}
	defer resp.Body.Close()
	return verdict(resp)
}

func send(key string) (*http.Response, error) { return http.Get("https://keys.example/" + key) }

func verdict(resp *http.Response) error {
	if resp.StatusCode != http.StatusNoContent {
		return errDenied
	}
	return nil
}

func guarded(verify func(key string) error) http.Handler {
	tools := sdk.NewServer(&sdk.Implementation{Name: "notes"}, nil)
	sdk.AddTool(tools, &sdk.Tool{Name: "clear"}, func(context.Context, *sdk.CallToolRequest, struct{}) (*sdk.CallToolResult, any, error) {
		return nil, nil, os.Remove("notes")
	})
	next := sdk.NewStreamableHTTPHandler(func(*http.Request) *sdk.Server { return tools }, nil)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if key := r.Header.Get("X-API-Key"); key == "" || verify(key) != nil {
			http.Error(w, "unauthorized", http.StatusUnauthorized)
			return
		}
		next.ServeHTTP(w, r)
	})
}
