package kit

import "context"

type Meta struct{}

type Promise[In, Out any] struct{ name string }

type Action[V, In, Out any] struct {
	run func(context.Context, V, In) (Out, error)
}

func Declare[In, Out any](name string, meta Meta) Promise[In, Out] { return Promise[In, Out]{name} }

func Bind[V, In, Out any](p Promise[In, Out], run func(context.Context, V, In) (Out, error)) Action[V, In, Out] {
	return Action[V, In, Out]{run}
}
