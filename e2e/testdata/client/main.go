// This program uses the client that oapi-codegen writes beside it.
package main

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"os"
	"strings"
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func main() {
	ctx := context.Background()
	api := must(NewClientWithResponses(os.Args[1], WithRequestEditorFn(func(_ context.Context, r *http.Request) error {
		r.Header.Set("Authorization", "Bearer "+os.Getenv("MCPLINT_TOKEN"))
		return nil
	})))

	trip := must(api.CreateTripWithResponse(ctx, CreateTripInput{Title: "Lisbon"})).JSON200
	fmt.Println("created", trip.Title, "as", trip.Role)
	item := must(api.AddItemWithResponse(ctx, trip.Id, AddItemInput{Kind: "travel", Title: "Night train", Cost: new("120"), Currency: new("EUR")})).JSON200
	fmt.Println("added", item.Title, "for", *item.Cost, *item.Currency)
	changed := must(api.ChangeItemWithResponse(ctx, trip.Id, item.Id, ChangeItemInput{Title: new("Sleeper")})).JSON200
	fmt.Println("renamed to", changed.Title)
	problem := must(api.ShowTripWithResponse(ctx, "none")).ApplicationproblemJSONDefault
	fmt.Println(problem.Status, problem.Code)

	removal := &RemoveItemParams{Title: changed.Title}
	approval := must(api.RemoveItemWithResponse(ctx, trip.Id, item.Id, removal)).ApplicationproblemJSONDefault.Approval
	fmt.Println("asked:", strings.Contains(approval.Message, `Remove "Sleeper"`))
	removal.ApprovalState = &approval.State
	fmt.Println("removed", must(api.RemoveItemWithResponse(ctx, trip.Id, item.Id, removal)).JSON200.Title)
	fmt.Println(len(*must(api.ShowTripWithResponse(ctx, trip.Id)).JSON200.Items), "items")
}
