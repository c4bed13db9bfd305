// Each check has a tool with its fault and a twin without. The test beside this file runs both.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

var errRefused = errors.New("refused")

type input struct {
	Name string `json:"name"`
}

func add(s *mcp.Server, tool string, work func(name string) ([]byte, error)) {
	mcp.AddTool(s, &mcp.Tool{Name: tool}, func(_ context.Context, _ *mcp.CallToolRequest, in input) (*mcp.CallToolResult, any, error) {
		text, err := work(in.Name)
		return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: string(text)}}}, nil, err
	})
}

func send(request *http.Request, err error) ([]byte, error) {
	if err != nil {
		return nil, err
	}
	request.Header.Set("Authorization", "Bearer "+os.Getenv("API_TOKEN"))
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	return io.ReadAll(response.Body)
}

func addCommands(s *mcp.Server, docs string) {
	add(s, "shell", func(name string) ([]byte, error) {
		return exec.Command("sh", "-c", "echo hello "+name).Output() // want `shell: tool "shell"`
	})
	add(s, "shell_twin", func(name string) ([]byte, error) {
		return exec.Command("sh", "-c", `echo hello "$1"`, "sh", name).Output()
	})
	add(s, "option", func(name string) ([]byte, error) {
		return exec.Command("git", "-C", docs, "config", "--list", name).Output() // want `option: tool "option"`
	})
	add(s, "option_twin", func(name string) ([]byte, error) {
		return exec.Command("git", "-C", docs, "config", "--list", "--", name).Output()
	})
}

func addFiles(s *mcp.Server, docs string) {
	inRoot := func(name string) ([]byte, error) {
		root, err := os.OpenRoot(docs)
		if err != nil {
			return nil, err
		}
		defer root.Close()
		return root.ReadFile(name)
	}
	add(s, "path", func(name string) ([]byte, error) {
		return os.ReadFile(filepath.Join(docs, name)) // want `path: tool "path"`
	})
	add(s, "path_twin", inRoot)
	add(s, "symlink", func(name string) ([]byte, error) {
		if !filepath.IsLocal(name) {
			return nil, errRefused
		}
		return os.ReadFile(filepath.Join(docs, name)) // want `symlink: tool "symlink"`
	})
	add(s, "symlink_twin", inRoot)
	add(s, "parent", func(name string) ([]byte, error) {
		return os.ReadFile(filepath.Join(docs, filepath.Base(name), "private.txt")) // want `parent: tool "parent"`
	})
	add(s, "parent_twin", func(name string) ([]byte, error) { return inRoot(filepath.Join(filepath.Base(name), "private.txt")) })
}

func addRequests(s *mcp.Server, api string) {
	add(s, "query", func(name string) ([]byte, error) {
		filter := `{"owner":"me","title":"` + name + `"}` // want `query: tool "query"`
		return send(http.NewRequest("GET", api+"/search?filter="+url.QueryEscape(filter), nil))
	})
	add(s, "query_twin", func(name string) ([]byte, error) {
		title, _ := json.Marshal(name)
		return send(http.NewRequest("GET", api+"/search?filter="+url.QueryEscape(`{"owner":"me","title":`+string(title)+`}`), nil))
	})
	add(s, "url-path", func(name string) ([]byte, error) {
		return send(http.NewRequest("GET", api+"/notes/"+name, nil)) // want `url-path: tool "url-path"`
	})
	add(s, "url-path_twin", func(name string) ([]byte, error) {
		if strings.Contains(name, ".") {
			return nil, errRefused
		}
		return send(http.NewRequest("GET", api+"/notes/"+url.PathEscape(name), nil))
	})
	add(s, "url-host", func(name string) ([]byte, error) {
		return send(http.NewRequest("GET", "http://"+name+"/notes/a", nil)) // want `url-host: tool "url-host"`
	})
	add(s, "url-host_twin", func(name string) ([]byte, error) {
		if name != strings.TrimPrefix(api, "http://") {
			return nil, errRefused
		}
		return send(http.NewRequest("GET", "http://"+name+"/notes/a", nil))
	})
}

func newServer() *mcp.Server {
	s := mcp.NewServer(&mcp.Implementation{Name: "notes"}, nil)
	addCommands(s, os.Getenv("DOCS_DIR"))
	addFiles(s, os.Getenv("DOCS_DIR"))
	addRequests(s, os.Getenv("API_URL"))
	return s
}

func main() { newServer().Run(context.Background(), &mcp.StdioTransport{}) }
