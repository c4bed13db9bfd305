// Package cloud stands for a vendor's client, of which only the declarations are seen.
package cloud

import "context"

type Client struct{ Orders *Orders }

type Options struct{ DryRun []string }

type (
	Pod                     struct{ Name string }
	SelfSubjectAccessReview struct{ Verb string }
)

func (*Client) ListRepos(context.Context, string) error     { return nil }
func (*Client) DeleteRepo(context.Context, string) error    { return nil }
func (*Client) ContainerStop(context.Context, string) error { return nil }
func (*Client) Frobnicate(context.Context, string) error    { return nil }
func (*Client) Zap(context.Context, string) error           { return nil }
func (*Client) Create(context.Context, any, Options) error  { return nil }
func (*Client) SetTimeout(int)                              {}
func (*Client) Close() error                                { return nil }
func (*Client) Delete(string) *Call                         { return nil }
func (*Client) Get(string) *Call                            { return nil }

type Call struct{}

func (c *Call) Context(context.Context) *Call { return c }
func (*Call) Do() error                       { return nil }

type Orders struct{}

func (*Orders) Create(string) (string, error) { return "", nil }

type Document struct{}

func (*Document) Remove(string) error { return nil }

type Map struct{}

func (*Map) Delete(context.Context) {}
