package main

import (
	"context"
	"net/http"
	"net/http/httptest"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/mcplint/mcplint/capability"
	"github.com/mcplint/mcplint/mcpadapter"
)

func init() { listings = append(listings, adapter) }

func adapted[In, View any](name string) mcpadapter.Tool[string] {
	contract := capability.DefineContract[In, int](name, capability.Spec{Description: "A tool.", Permission: capability.Public, ReadOnly: true})
	return mcpadapter.ToTool(contract, mcpadapter.Options{}, func(context.Context, capability.Caller[string], In) (View, error) {
		return *new(View), nil
	})
}

type bearer struct{}

func (bearer) RoundTrip(r *http.Request) (*http.Response, error) {
	r.Header.Set("Authorization", "Bearer any")
	return http.DefaultTransport.RoundTrip(r)
}

func adapter() any {
	site := httptest.NewUnstartedServer(nil)
	resource, issuer := "http://"+site.Listener.Addr().String()+"/mcp", "https://id.example"
	site.Config.Handler = must(mcpadapter.NewHandler(mcpadapter.Config[string]{
		Name: "served", Version: "1.0.0", Resource: resource, Issuer: issuer,
		Verify: func(context.Context, string) (mcpadapter.Claims, error) {
			return mcpadapter.Claims{Issuer: issuer, Subject: "ada", Audience: []string{resource}, Expiry: time.Now().Add(time.Hour)}, nil
		},
		Caller: func(context.Context, mcpadapter.Claims) (capability.Caller[string], error) {
			return capability.Caller[string]{Grant: capability.FromPermissions()}, nil
		},
	},
		adapted[Scalars, *Containers]("ad_scalars"),
		adapted[*Special, Special]("ad_special"),
		adapted[Embedding, Page[Item]]("ad_embedding"),
		adapted[Described, []Item]("ad_list"),
		adapted[Empty, string]("ad_empty"),
		adapted[map[string]any, any]("ad_any"),
		adapted[Containers, map[string]Code]("ad_map"),
	))
	site.Start()
	ctx := context.Background()
	transport := &mcp.StreamableClientTransport{Endpoint: resource, HTTPClient: &http.Client{Transport: bearer{}}}
	session := must(mcp.NewClient(&mcp.Implementation{Name: "lister"}, nil).Connect(ctx, transport, nil))
	return must(session.ListTools(ctx, nil))
}
