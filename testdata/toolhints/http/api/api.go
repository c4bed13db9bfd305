// Package api sends every request through one helper.
package api

import (
	"bytes"
	"context"
	"encoding/json"
	"net/http"
	"net/url"
)

type Client struct{ Base string }

func (c *Client) send(ctx context.Context, method, path string, body any) error {
	data, _ := json.Marshal(body)
	request, err := http.NewRequestWithContext(ctx, method, c.Base+path, bytes.NewReader(data))
	if err != nil {
		return err
	}
	_, err = http.DefaultClient.Do(request)
	return err
}

func (c *Client) postJSON(ctx context.Context, path string, body any) error {
	return c.send(ctx, http.MethodPost, path, body)
}

func (c *Client) Note(ctx context.Context, id string) error {
	return c.send(ctx, "GET", "/notes/"+id, nil)
}
func (c *Client) Forget(ctx context.Context, id string) error {
	return c.send(ctx, http.MethodDelete, "/notes/"+id, nil)
}
func (c *Client) Title(ctx context.Context, id string) error {
	return c.send(ctx, http.MethodPatch, "/notes/"+id, nil)
}
func (c *Client) Try(ctx context.Context, id string) error {
	return c.send(ctx, http.MethodPut, "/notes/"+id+"?dryRun=true", nil)
}
func (c *Client) Search(ctx context.Context, q string) error {
	return c.send(ctx, http.MethodPost, "/search", q)
}
func (c *Client) CreateReport(ctx context.Context, q string) error {
	return c.send(ctx, http.MethodPost, "/reports", q)
}
func (c *Client) AddNote(ctx context.Context, text string) error {
	return c.postJSON(ctx, "/notes", text)
}
func (c *Client) Similar(ctx context.Context, text string) error {
	return c.postJSON(ctx, "/similar", text)
}
func (c *Client) SendQuery(ctx context.Context, q string) error { return c.postJSON(ctx, "/query", q) }
func (c *Client) SendTelemetry(ctx context.Context, e string) error {
	return c.postJSON(ctx, "/events", e)
}
func (c *Client) Any(ctx context.Context, method string) error { return c.send(ctx, method, "/", nil) }

func (c *Client) graph(ctx context.Context, document string) error {
	return c.postJSON(ctx, "/graphql", map[string]any{"query": document})
}
func (c *Client) Viewer(ctx context.Context, _ string) error {
	return c.graph(ctx, "query { viewer { id } }")
}
func (c *Client) Like(ctx context.Context, _ string) error {
	return c.graph(ctx, "mutation Like { like { id } }")
}

func (c *Client) CreateAccessToken(context.Context, string) error {
	_, err := http.PostForm(c.Base+"/token", url.Values{"grant_type": {"refresh_token"}})
	return err
}

func (c *Client) Literal(_ context.Context, id string) error {
	_, err := http.DefaultClient.Do(&http.Request{Method: http.MethodDelete, URL: &url.URL{Path: id}})
	return err
}

func (c *Client) createSelectRequest() (*http.Request, error) {
	return http.NewRequest(http.MethodPost, c.Base+"/select", nil)
}

func (c *Client) Count(context.Context, string) error {
	request, _ := c.createSelectRequest()
	_, err := http.DefaultClient.Do(request)
	return err
}

func (c *Client) Convert(_ context.Context, _ string) error { return c.postRelay("/convert") }

func (c *Client) postRelay(path string) error {
	_, err := http.Post(c.Base+path, "text/plain", nil)
	return err
}
