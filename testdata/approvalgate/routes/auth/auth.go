package auth

import (
	"context"

	"github.com/mcplint/mcplint/capability"
)

func Trusting() capability.Approval { return capability.AllowAll }

type Yes struct{}

func (Yes) Approve(ctx context.Context, _ capability.Request) (bool, error) {
	if err := ctx.Err(); err != nil {
		return false, err
	}
	return true, nil
}

type Logged struct{ Next capability.Approval }

func (l *Logged) Approve(ctx context.Context, r capability.Request) (bool, error) {
	println(r.Name)
	return l.Next.Approve(ctx, r)
}

type Func func(context.Context, capability.Request) (bool, error)

func (f Func) Approve(ctx context.Context, r capability.Request) (bool, error) { return f(ctx, r) }

type Picky struct{}

func (Picky) Approve(_ context.Context, r capability.Request) (bool, error) {
	return r.Name == "ping", nil
}
