// The evaluator gives up in the guard, before it has seen the way around that.
package main

import (
	"net/http"
	"os"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func main() {
	tools := mcp.NewServer(&mcp.Implementation{Name: "notes"}, nil)
	next := mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return tools }, nil)
	http.HandleFunc("/mcp", func(w http.ResponseWriter, r *http.Request) { // want `guard: .* /mcp.* limit of steps`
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

func toil() (sum int) {
	digits := []int{0, 1, 2, 3, 4, 5, 6, 7, 8, 9}
	tens := append(append(append(digits, digits...), digits...), digits...)
	for _, a := range tens {
		for _, b := range tens {
			for _, c := range tens {
				for _, d := range tens {
					sum += a*b + c*d
				}
			}
		}
	}
	return sum
}
