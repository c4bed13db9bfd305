package main

import (
	"context"
	"log"
	"net/http"
	"os"

	"github.com/mcplint/mcplint/capability"
	"github.com/mcplint/mcplint/mcpadapter"
)

type input struct {
	Name  string `json:"name"`
	Force bool   `json:"force,omitempty"` // want `unread: tool "remove_note" declares argument "force"`
}

var contract = capability.DefineContract[input, struct{}]("remove_note", capability.Spec{Permission: "notes:write"})

func main() {
	remove := capability.Implement(contract, func(_ context.Context, _ string, in input) (struct{}, error) {
		return struct{}{}, os.Remove(in.Name)
	})
	handler, err := mcpadapter.NewHandler(mcpadapter.Config[string]{Name: "notes"}, mcpadapter.ToTool(contract, mcpadapter.Options{}, remove.Run))
	log.Fatal(err, http.ListenAndServe("127.0.0.1:8080", handler))
}
