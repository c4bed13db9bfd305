package kit

import "context"

type Action struct{}

func Bind[V, In, Out any](name string, run func(context.Context, V, In) (Out, error)) Action {
	return Action{}
}
