package main

import (
	"context"

	"example.com/cases/viewerflow/ownlayer/files"
	"example.com/cases/viewerflow/ownlayer/kit"
)

func main() {
	var store files.Store
	kit.Bind("good", func(_ context.Context, user, name string) ([]byte, error) { return store.Read(user, name) })
	kit.Bind("any", func(_ context.Context, user, name string) ([]byte, error) { return store.ReadAny(user, name) })
	kit.Bind("bad", func(_ context.Context, _, name string) ([]byte, error) {
		return store.Read("root", name) // want `wrong-viewer: a use-case calls files.Store.Read with a fixed viewer`
	})
}
