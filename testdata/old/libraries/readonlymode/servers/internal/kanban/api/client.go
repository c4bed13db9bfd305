// Package api is a client of the board's REST API.
package api

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"time"
)

type Client struct {
	base, token string
	http        *http.Client
}

func New(base, token string) *Client {
	return &Client{base: base, token: token, http: &http.Client{Timeout: 20 * time.Second}}
}

func (c *Client) do(ctx context.Context, method, path string, body any) (string, error) {
	var payload bytes.Buffer
	if body != nil {
		if err := json.NewEncoder(&payload).Encode(body); err != nil {
			return "", err
		}
	}
	req, err := http.NewRequestWithContext(ctx, method, c.base+path, &payload)
	if err != nil {
		return "", err
	}
	req.Header.Set("Authorization", "Bearer "+c.token)
	req.Header.Set("Content-Type", "application/json")
	resp, err := c.http.Do(req)
	if err != nil {
		return "", err
	}
	defer resp.Body.Close()
	if resp.StatusCode >= 300 {
		return "", fmt.Errorf("board answered %s", resp.Status)
	}
	data, err := io.ReadAll(io.LimitReader(resp.Body, 1<<20))
	return string(data), err
}

func (c *Client) SearchCards(ctx context.Context, text string) (string, error) {
	return c.do(ctx, http.MethodPost, "/v2/cards/search", map[string]string{"query": text})
}

func (c *Client) CreateCard(ctx context.Context, column, title string) (string, error) {
	return c.do(ctx, http.MethodPost, "/v2/cards", map[string]string{"column": column, "title": title})
}

func (c *Client) DeleteCard(ctx context.Context, id string) (string, error) {
	return c.do(ctx, http.MethodDelete, "/v2/cards/"+url.PathEscape(id), nil)
}

func (c *Client) ArchiveCard(ctx context.Context, id string) (string, error) {
	return c.do(ctx, http.MethodPatch, "/v2/cards/"+url.PathEscape(id), map[string]bool{"archived": true})
}

func (c *Client) Comments(ctx context.Context, card string) (string, error) {
	return c.do(ctx, http.MethodGet, "/v2/cards/"+url.PathEscape(card)+"/comments", nil)
}

func (c *Client) AddComment(ctx context.Context, card, text string) (string, error) {
	return c.do(ctx, http.MethodPost, "/v2/cards/"+url.PathEscape(card)+"/comments", map[string]string{"text": text})
}

func (c *Client) DeleteComment(ctx context.Context, id string) (string, error) {
	return c.do(ctx, http.MethodDelete, "/v2/comments/"+url.PathEscape(id), nil)
}

func (c *Client) Watchers(ctx context.Context, card string) (string, error) {
	return c.do(ctx, http.MethodGet, "/v2/cards/"+url.PathEscape(card)+"/watchers", nil)
}

func (c *Client) SetWatcher(ctx context.Context, card, user string, on bool) (string, error) {
	return c.do(ctx, http.MethodPut, "/v2/cards/"+url.PathEscape(card)+"/watchers/"+url.PathEscape(user), map[string]bool{"watching": on})
}

func (c *Client) DeleteLabel(ctx context.Context, name string) (string, error) {
	return c.do(ctx, http.MethodDelete, "/v2/labels/"+url.PathEscape(name), nil)
}
