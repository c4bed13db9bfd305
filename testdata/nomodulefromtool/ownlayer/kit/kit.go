// Package kit is a team's own capability layer.
package kit

import "context"

type Spec struct{ ReadOnly bool }

type Decl[In, Out any] struct{ name string }

func Declare[In, Out any](name string, _ Spec) Decl[In, Out] { return Decl[In, Out]{name} }

type Who[V any] struct{ Viewer V }

type Action[V, In, Out any] struct {
	handler func(context.Context, V, In) (Out, error)
}

func Bind[V, In, Out any](_ Decl[In, Out], handler func(context.Context, V, In) (Out, error)) Action[V, In, Out] {
	return Action[V, In, Out]{handler}
}

func (a Action[V, In, Out]) Invoke(ctx context.Context, who Who[V], in In) (Out, error) {
	return a.handler(ctx, who.Viewer, in)
}

type Options struct{}

type Tool struct{}

func Expose[V, In, Out, View any](Decl[In, Out], Options, func(context.Context, Who[V], In) (View, error)) Tool {
	return Tool{}
}
