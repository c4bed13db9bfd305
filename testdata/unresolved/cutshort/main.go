// The evaluator gives up on a part of the guard, in which there may be a way around it.
package main

import (
	"net/http"
	"os"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func main() {
	tools := mcp.NewServer(&mcp.Implementation{Name: "notes"}, nil)
	next := mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return tools }, nil)
	http.HandleFunc("/mcp", func(w http.ResponseWriter, r *http.Request) { // want `guard: .* /mcp.* than the evaluator tries`
		if os.Getenv("OPEN") == "" {
			if r.Header.Get("X-API-Key") == "0123456789abcdef" {
				next.ServeHTTP(w, r)
				toil()
			}
		} else {
			toil()
			next.ServeHTTP(w, r)
		}
	})
	http.ListenAndServe(":8080", nil)
}

// toil adds a million routes, no two with the same path.
func toil() { fork20("") }

func fork20(s string) { fork19(s + "a"); fork19(s + "b") }
func fork19(s string) { fork18(s + "a"); fork18(s + "b") }
func fork18(s string) { fork17(s + "a"); fork17(s + "b") }
func fork17(s string) { fork16(s + "a"); fork16(s + "b") }
func fork16(s string) { fork15(s + "a"); fork15(s + "b") }
func fork15(s string) { fork14(s + "a"); fork14(s + "b") }
func fork14(s string) { fork13(s + "a"); fork13(s + "b") }
func fork13(s string) { fork12(s + "a"); fork12(s + "b") }
func fork12(s string) { fork11(s + "a"); fork11(s + "b") }
func fork11(s string) { fork10(s + "a"); fork10(s + "b") }
func fork10(s string) { fork9(s + "a"); fork9(s + "b") }
func fork9(s string)  { fork8(s + "a"); fork8(s + "b") }
func fork8(s string)  { fork7(s + "a"); fork7(s + "b") }
func fork7(s string)  { fork6(s + "a"); fork6(s + "b") }
func fork6(s string)  { fork5(s + "a"); fork5(s + "b") }
func fork5(s string)  { fork4(s + "a"); fork4(s + "b") }
func fork4(s string)  { fork3(s + "a"); fork3(s + "b") }
func fork3(s string)  { fork2(s + "a"); fork2(s + "b") }
func fork2(s string)  { fork1(s + "a"); fork1(s + "b") }
func fork1(s string)  { fork0(s + "a"); fork0(s + "b") }
func fork0(s string)  { http.NewServeMux().Handle(s, nil) }
