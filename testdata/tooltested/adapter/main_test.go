package main

import (
	"testing"

	"github.com/mcplint/mcplint/capability"
	"github.com/mcplint/mcplint/mcpadapter/mcptest"
)

func TestTools(t *testing.T) {
	client := mcptest.Connect(t, mcptest.Options[string]{}, tools()...)
	_, _ = mcptest.Call[int](client, named.Contract().Name(), 0)
	_, _ = run.Run(t.Context(), capability.Caller[string]{}, 0)
	_, _ = shaped.Run(t.Context(), capability.Caller[string]{}, 0)
}
