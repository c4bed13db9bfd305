package main

import (
	"context"
	"os"

	"github.com/mcplint/mcplint/capability"
	"github.com/mcplint/mcplint/mcpadapter"

	"example.com/cases/unresolved/contracts/usecase"
)

func handle(context.Context, capability.Caller[string], int) (int, error) { return 0, nil }

func main() {
	known := usecase.Define("known", true)
	usecase.Define("flag", os.Getenv("ASK") != "") // want `contract: cannot work out the NeedsApproval of contract "flag"`
	usecase.Define(os.Args[1], true)
	capability.DefineContract[int, int]("texts", capability.Spec{ // want `contract: cannot work out the Description, Permission of contract "texts"`
		Description: os.Args[2], Permission: capability.Permission(os.Getenv("PERMISSION")),
	})
	contracts := make(chan capability.Contract[int, int])
	_, _ = mcpadapter.NewHandler(mcpadapter.Config[string]{},
		mcpadapter.ToTool(known, mcpadapter.Options{OpenWorld: len(os.Args) > 3}, handle), // want `contract: cannot work out the OpenWorld of tool "known"`
		mcpadapter.ToTool(<-contracts, mcpadapter.Options{}, handle),                      // want `contract: cannot work out the contract of a tool`
	)
}
