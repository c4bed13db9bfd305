// Masks and types that hide a token, and those that only seem to.
package main

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"log/slog"
	"net/http"
	"strings"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)

// redact masks what follows a flag.
func redact(flag string, args []string) []string {
	shown := make([]string, len(args))
	copy(shown, args)
	for i := 1; i < len(shown); i++ {
		if shown[i-1] == flag {
			shown[i] = "<redacted>"
		}
	}
	return shown
}

func redactBearers(args []string) (shown []string) {
	for _, arg := range args {
		if strings.HasPrefix(arg, "Bearer ") {
			arg = "***"
		}
		shown = append(shown, arg)
	}
	return shown
}

type hidden struct{ Token string }

func (hidden) String() string { return "a token" }

type plain struct{ token string }

func (p plain) String() string { return "token " + p.token }

// A chain prints the rest of itself.
type chain struct {
	token string
	next  *chain
}

func (c chain) String() string { return fmt.Sprint("a link to ", chain{c.token, c.next.next}) }

type grouped struct{ token string }

func (g grouped) LogValue() slog.Value { return slog.GroupValue(slog.String("token", g.token)) }

func list(_ context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	token, name := req.Header.Get("Authorization"), req.GetString("name", "")
	fixed := []string{"--password", "x", name, "--token", token}
	log.Print(redact("--token", fixed))
	log.Print(redact("--password", fixed)) // want `logged`
	log.Print(redactBearers(fixed))

	built := []string{"get"}
	if name != "" {
		built = append(built, "--password", name)
	}
	if token != "" {
		built = append(built, "--token", token)
	}
	log.Print(redact("--token", built))
	log.Print(redact("--password", built)) // want `logged`

	log.Print(hidden{token}, chain{token: token})
	log.Print(plain{token})                   // want `logged`
	slog.Info("listed", "by", grouped{token}) // want `logged`
	encoded, _ := json.Marshal(hidden{token})
	fmt.Println(string(encoded)) // want `logged`
	return mcp.NewToolResultText("listed"), nil
}

func main() {
	s := server.NewMCPServer("notes", "1.0.0")
	s.AddTool(mcp.NewTool("list"), list)
	http.ListenAndServe(":8080", server.NewStreamableHTTPServer(s))
}
