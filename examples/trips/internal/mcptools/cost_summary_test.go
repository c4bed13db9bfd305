package mcptools

import (
	"testing"

	"github.com/mcplint/mcplint/examples/trips/internal/trips"
	"github.com/mcplint/mcplint/examples/trips/internal/tripstest"
	"github.com/mcplint/mcplint/mcpadapter/mcptest"
)

func TestCostSummary(t *testing.T) {
	w := tripstest.New(t)
	w.AddItem(trips.ItemFields{Kind: new("food"), Title: new("Coffee"), Cost: new("0.1"), Currency: new("EUR")})
	w.AddItem(trips.ItemFields{Kind: new("food"), Title: new("Cake"), Cost: new("0.2"), Currency: new("eur")})
	w.AddItem(trips.ItemFields{Kind: new("travel"), Title: new("Flight"), Cost: new("90000"), Currency: new("JPY")})
	w.AddItem(trips.ItemFields{Kind: new("activity"), Title: new("Walk")})

	got, err := mcptest.Call[trips.CostSummary](connect(t, w, reader), "cost_summary", args{"trip_id": w.Lisbon.ID})
	wantResult(t, got, err, trips.CostSummary{
		Totals: []trips.CurrencyTotal{
			{Currency: "EUR", Total: "300.40", ByKind: []trips.KindTotal{{Kind: "stay", Total: "300.10"}, {Kind: "food", Total: "0.30"}}},
			{Currency: "JPY", Total: "90000", ByKind: []trips.KindTotal{{Kind: "travel", Total: "90000"}}},
		},
		UnpricedItems: 1,
	})
}

func TestCostSummaryRefuses(t *testing.T) {
	w := tripstest.New(t)
	lisbon := args{"trip_id": w.Lisbon.ID}
	wantRefusals(t, w, "cost_summary", []refusal{
		{"another user's trip", stranger, lisbon, "not_found"},
		{"no permission", owner.without(trips.PermissionRead), lisbon, "forbidden"},
		{"an unknown trip", owner, args{"trip_id": "trip_0"}, "not_found"},
	})
}
