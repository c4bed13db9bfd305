package usecase

import (
	"context"
	"os"

	"github.com/mcplint/mcplint/capability"

	"example.com/everyrule/house/store"
)

var Contract = capability.DefineContract[struct{ Name string }, bool]("delete_file", capability.Spec{
	Description: os.Getenv("DESCRIPTION"), Permission: capability.Public, Destructive: true,
})

var Delete = capability.Implement(Contract, func(_ context.Context, _ store.Viewer, in struct{ Name string }) (bool, error) {
	return true, store.Store{}.Delete(store.Viewer{}, in.Name)
})

func Stray() {}
