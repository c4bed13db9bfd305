package main

import (
	"context"

	"github.com/mcplint/mcplint/capability"
	"github.com/mcplint/mcplint/mcpadapter"
)

func define(name string) capability.Contract[int, int] {
	return capability.DefineContract[int, int](name, capability.Spec{})
}

var (
	named  = capability.Implement(define("named"), func(context.Context, string, int) (int, error) { return 1, nil })
	run    = capability.Implement(define("run"), func(context.Context, string, int) (int, error) { return 2, nil })
	shaped = capability.Implement(define("shaped"), func(context.Context, string, int) (int, error) { return 3, nil })
	idle   = capability.Implement(define("idle"), func(context.Context, string, int) (int, error) { return 4, nil })
)

func tools() []mcpadapter.Tool[string] {
	return []mcpadapter.Tool[string]{
		mcpadapter.ToTool(named.Contract(), mcpadapter.Options{}, named.Run),
		mcpadapter.ToTool(run.Contract(), mcpadapter.Options{}, run.Run),
		mcpadapter.ToTool(idle.Contract(), mcpadapter.Options{}, idle.Run), // want `untested: .* "idle"`
		mcpadapter.ToTool(shaped.Contract(), mcpadapter.Options{}, // want `untested: .* "shaped"`
			func(ctx context.Context, caller capability.Caller[string], in int) (bool, error) {
				n, err := shaped.Run(ctx, caller, in)
				return n > 0, err
			}),
	}
}

func main() { _, _ = mcpadapter.NewHandler(mcpadapter.Config[string]{}, tools()...) }
