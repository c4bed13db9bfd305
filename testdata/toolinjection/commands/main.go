// Arguments in scripts and command lines.
package main

import (
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strings"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)

func add(s *server.MCPServer, name string, work func(text string)) {
	s.AddTool(mcp.NewTool(name, mcp.WithString("text")), func(_ context.Context, request mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		work(textIn(request.GetArguments()))
		return mcp.NewToolResultText("done"), nil
	})
}

func quote(word string) string { return "'" + escape(word) + "'" }

func escape(word string) string {
	if word == "" {
		return word
	}
	return strings.ReplaceAll(word, "'", `'\''`)
}

func textIn(arguments map[string]any) string {
	if text, ok := arguments["text"].(string); ok {
		return text
	}
	return ""
}

type policy struct {
	Enabled bool
	Allowed []string
}

func (p *policy) allows(command string) bool {
	if !p.Enabled {
		return true
	}
	for _, allowed := range p.Allowed {
		if strings.HasPrefix(command, allowed) { // want `shell: tool "allow_list"`
			return true
		}
	}
	return false
}

func addScripts(s *server.MCPServer, p *policy, db *sql.DB) {
	add(s, "double_quotes", func(text string) {
		stages := []string{"cat " + os.Getenv("LOG"), fmt.Sprintf("grep -e %q", text)} // want `shell: tool "double_quotes" .*"a\$\(b\)"`
		exec.Command("/bin/sh", "-c", strings.Join(stages, " | ")).Run()
	})
	add(s, "ssh", func(text string) {
		exec.Command("ssh", "build", "systemctl status "+text).Run() // want `shell: tool "ssh"`
	})
	add(s, "some_marks", func(text string) {
		if !strings.ContainsAny(text, ";|&") {
			exec.Command("bash", "-c", "du -s "+text).Run() // want `shell: tool "some_marks" .*passes the checks`
		}
	})
	add(s, "allow_list", func(text string) {
		if p.allows(text) {
			exec.Command("bash", "-c", text).Run()
		}
	})

	add(s, "quoted", func(text string) { exec.Command("sh", "-c", "du -s "+quote(text)).Run() })
	add(s, "looked_up", func(text string) {
		var id int
		if db.QueryRow("SELECT id FROM units WHERE name = ?", text).Scan(&id) == nil {
			exec.Command("sh", "-c", "systemctl status "+text).Run()
		}
	})
	add(s, "whole", func(text string) { exec.Command("sh", "-c", text).Run() })
	add(s, "strict_list", func(text string) {
		if !p.Enabled || strings.HasPrefix(text, "ls ") && !strings.ContainsAny(text, ";|&$`\n<>") {
			exec.Command("bash", "-c", text).Run()
		}
	})
}

var (
	withDash = regexp.MustCompile(`^[\w./=-]+$`)
	flags    = regexp.MustCompile(`-n\s+(\S+)`)
)

func addOptions(s *server.MCPServer) {
	add(s, "dash_admitted", func(text string) {
		if withDash.MatchString(text) {
			exec.Command("git", "log", text).Run() // want `option: tool "dash_admitted" .* to git as an operand`
		}
	})
	add(s, "first_word", func(text string) {
		if words := strings.Fields(text); len(words) > 1 && words[0] == "get" && len(flags.FindAllStringSubmatch(text, -1)) == 0 {
			exec.Command("kubectl", words...).Run() // want `option: tool "first_word" .*"get --server`
		}
	})
	add(s, "appended", func(text string) {
		diff := exec.Command("git", "diff")
		diff.Args = append(diff.Args, text, "--")
		diff.Run() // want `option: tool "appended"`
	})

	add(s, "separated", func(text string) { exec.Command("git", "log", "--", text).Run() })
	add(s, "value", func(text string) { exec.Command("git", "log", "--grep", text).Run() })
	add(s, "prefixed", func(text string) { exec.Command("git", "log", "refs/heads/"+text).Run() })
	add(s, "harmless_program", func(text string) { exec.Command("echo", text).Run() })
	add(s, "dash_refused", func(text string) {
		if !strings.HasPrefix(text, "-") {
			exec.Command("git", "log", text).Run()
		}
	})
}

func main() {
	p := new(policy)
	if text, err := os.ReadFile("policy.json"); err == nil {
		json.Unmarshal(text, p)
	}
	s := server.NewMCPServer("ops", "1")
	db, _ := sql.Open("sqlite", "units.db")
	addScripts(s, p, db)
	addOptions(s)
	server.ServeStdio(s)
}
