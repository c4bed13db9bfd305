// The server hands each call on with the caller's token, and keeps some of the answers.
package main

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/go-resty/resty/v2"
	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
	"k8s.io/apimachinery/pkg/util/cache"
)

const api = "https://api.example/"

func send(ctx context.Context, token, path, etag string) (*http.Response, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, api+path, nil)
	if err != nil {
		return nil, err
	}
	req.Header.Set("Authorization", token)
	req.Header.Set("If-None-Match", etag)
	return http.DefaultClient.Do(req)
}

func get(ctx context.Context, token, path string) (string, error) {
	resp, err := send(ctx, token, path, "")
	if err != nil {
		return "", err
	}
	defer resp.Body.Close()
	if resp.StatusCode != http.StatusOK {
		return "", errors.New("refused")
	}
	body, err := io.ReadAll(resp.Body)
	return string(body), err
}

type Inbox struct {
	Owner    string
	Subjects []string
}

func inboxOf(ctx context.Context, token string) (*Inbox, error) {
	resp, err := send(ctx, token, "inbox", "")
	if err != nil {
		return nil, err
	}
	var inbox Inbox
	if err := json.NewDecoder(resp.Body).Decode(&inbox); err != nil {
		return nil, err
	}
	return &inbox, nil
}

type entry struct {
	text    string
	expires time.Time
}

// A memo is used with good keys and bad ones.
type memo struct{ entries map[string]entry }

func newMemo() *memo { return &memo{entries: map[string]entry{}} }

func (m *memo) do(key string, fetch func() (string, error)) (string, error) {
	if e, ok := m.entries[key]; ok && time.Now().Before(e.expires) {
		return e.text, nil
	}
	text, err := fetch()
	if err != nil {
		return "", err
	}
	m.entries[key] = entry{text, time.Now().Add(time.Minute)} // want `cached-data: tool "memo" keeps what it has fetched for one caller in a map, under a key that does not name the caller; a later call gives`
	return text, nil
}

type app struct {
	inbox     *Inbox
	snapshot  atomic.Pointer[Inbox]
	loaded    bool
	drafts    string
	once      sync.Once
	settings  string
	pages     sync.Map
	lazy      map[string]string
	filled    map[string]string
	exports   map[string]string
	lru       *cache.LRUExpireCache
	bodies    map[string]string
	etags     map[string]string
	checked   map[string]string
	written   string
	remaining string
	emojis    string
}

var latest string

type handler func(ctx context.Context, token, name string) (string, error)

func tool(s *server.MCPServer, name string, run handler) {
	s.AddTool(mcp.NewTool(name), func(ctx context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		text, err := run(ctx, req.Header.Get("Authorization"), req.GetString("name", ""))
		if err != nil {
			return mcp.NewToolResultError(err.Error()), nil
		}
		return mcp.NewToolResultText(text), nil
	})
}

func (a *app) addFaulty(s *server.MCPServer) {
	shared := newMemo()
	tool(s, "memo", func(ctx context.Context, token, name string) (string, error) {
		return shared.do("repo:"+name, func() (string, error) { return get(ctx, token, "repos/"+name) })
	})
	tool(s, "field", func(ctx context.Context, token, _ string) (string, error) {
		if a.inbox == nil {
			inbox, err := inboxOf(ctx, token)
			if err != nil {
				return "", err
			}
			a.inbox = inbox // want `cached-data: tool "field" .* in app.inbox, which all callers share`
		}
		return strings.Join(a.inbox.Subjects, "\n"), nil
	})
	tool(s, "atomic", func(ctx context.Context, token, _ string) (string, error) {
		if inbox := a.snapshot.Load(); inbox != nil {
			return fmt.Sprint(inbox.Subjects), nil
		}
		inbox, err := inboxOf(ctx, token)
		if err != nil {
			return "", err
		}
		a.snapshot.Store(inbox) // want `cached-data: tool "atomic"`
		return fmt.Sprint(inbox.Subjects), nil
	})
	tool(s, "flag", func(ctx context.Context, token, _ string) (string, error) {
		if !a.loaded {
			a.drafts, _ = get(ctx, token, "drafts") // want `cached-data: tool "flag"`
			a.loaded = true
		}
		return a.drafts, nil
	})
	tool(s, "once", func(ctx context.Context, token, _ string) (string, error) {
		a.once.Do(func() { a.settings, _ = get(ctx, token, "settings") }) // want `cached-data: tool "once"`
		return a.settings, nil
	})
	tool(s, "sync_map", func(_ context.Context, token, name string) (string, error) {
		if page, ok := a.pages.Load(name); ok {
			return page.(string), nil
		}
		resp, err := resty.New().SetAuthToken(token).R().Get(api + name)
		if err != nil {
			return "", err
		}
		a.pages.Store(name, resp.String()) // want `cached-data: tool "sync_map"`
		return resp.String(), nil
	})
	tool(s, "lazy_map", func(ctx context.Context, token, name string) (string, error) {
		if text, ok := a.lazy[name]; ok {
			return text, nil
		}
		text, err := get(ctx, token, name)
		if a.lazy == nil {
			a.lazy = map[string]string{} // want `cached-data: tool "lazy_map"`
		}
		a.lazy[name] = text
		return text, err
	})
	tool(s, "read_back", func(ctx context.Context, token, name string) (string, error) {
		if _, ok := a.filled[name]; !ok {
			a.filled[name], _ = get(ctx, token, name) // want `cached-data: tool "read_back"`
		}
		return a.filled[name], nil
	})
	tool(s, "library", func(ctx context.Context, token, name string) (string, error) {
		if text, ok := a.lru.Get(name); ok {
			return text.(string), nil
		}
		text, err := get(ctx, token, name)
		a.lru.Add(name, text, time.Minute) // want `cached-data: tool "library" .* with cache.LRUExpireCache.Add, under a key`
		return text, err
	})
	tool(s, "export", func(ctx context.Context, token, name string) (_ string, err error) {
		a.exports[name], err = get(ctx, token, "export") // want `cached-data: tool "export" .*; tool "download" gives that to any other`
		return "done", err
	})
	tool(s, "download", func(_ context.Context, _, name string) (string, error) { return a.exports[name], nil })
	tool(s, "search", func(ctx context.Context, token, name string) (_ string, err error) {
		latest, err = get(ctx, token, "search/"+name) // want `cached-data: tool "search" .*; tool "again" gives`
		return "done", err
	})
	tool(s, "again", func(context.Context, string, string) (string, error) { return "Found: " + latest, nil })
}

func (a *app) addSound(s *server.MCPServer) {
	own, public := newMemo(), newMemo()
	tool(s, "by_token", func(ctx context.Context, token, name string) (string, error) {
		return own.do(fmt.Sprintf("%x %s", sha256.Sum256([]byte(token)), name), func() (string, error) { return get(ctx, token, name) })
	})
	tool(s, "with_servers_token", func(ctx context.Context, _, name string) (string, error) {
		return public.do(name, func() (string, error) { return get(ctx, os.Getenv("API_TOKEN"), name) })
	})
	tool(s, "with_no_token", func(ctx context.Context, token, _ string) (string, error) {
		if a.emojis == "" {
			a.emojis, _ = get(ctx, "", "emojis")
		}
		text, err := get(ctx, token, "status")
		return a.emojis + text, err
	})
	tool(s, "revalidated", func(ctx context.Context, token, _ string) (string, error) {
		resp, err := send(ctx, token, "feed", a.etags["feed"])
		if err != nil {
			return "", err
		} else if resp.StatusCode == http.StatusNotModified {
			return a.bodies["feed"], nil
		}
		body, err := io.ReadAll(resp.Body)
		a.etags["feed"], a.bodies["feed"] = resp.Header.Get("ETag"), string(body)
		return string(body), err
	})
	tool(s, "checked_first", func(ctx context.Context, token, name string) (string, error) {
		if _, err := get(ctx, token, "access/"+name); err != nil {
			return "", err
		}
		if text, ok := a.checked[name]; ok {
			return text, nil
		}
		text, err := get(ctx, token, "archive/"+name)
		a.checked[name] = text
		return text, err
	})
	tool(s, "never_read", func(ctx context.Context, token, _ string) (string, error) {
		text, err := get(ctx, token, "news")
		a.written = text
		return text, err
	})
	tool(s, "limits", func(ctx context.Context, token, _ string) (string, error) {
		if a.remaining == "0" {
			return "requests left: " + a.remaining, nil
		}
		resp, err := send(ctx, token, "ping", "")
		if err != nil {
			return "", err
		}
		a.remaining = resp.Header.Get("X-RateLimit-Remaining")
		return resp.Status, nil
	})
}

func main() {
	a := &app{
		filled: map[string]string{}, exports: map[string]string{}, bodies: map[string]string{}, etags: map[string]string{},
		checked: map[string]string{}, lru: cache.NewLRUExpireCache(100),
	}
	s := server.NewMCPServer("mail", "1")
	a.addFaulty(s)
	a.addSound(s)
	_ = http.ListenAndServe("127.0.0.1:8080", server.NewStreamableHTTPServer(s))
}
