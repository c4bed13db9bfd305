package trips

import (
	"context"
	"fmt"
	"maps"
	"math/big"
	"regexp"
	"slices"
	"strings"
)

// CostSummary adds up a trip. Currencies are kept apart, as the app knows no exchange rates.
type CostSummary struct {
	Totals        []CurrencyTotal `json:"totals"`
	UnpricedItems int             `json:"unpriced_items" jsonschema:"How many items have no cost, and so are in no total."`
}

// CurrencyTotal is what a trip costs in one currency.
type CurrencyTotal struct {
	Currency string      `json:"currency"`
	Total    string      `json:"total"`
	ByKind   []KindTotal `json:"by_kind"`
}

// KindTotal is the part of a CurrencyTotal that one kind of item makes up.
type KindTotal struct {
	Kind  string `json:"kind"`
	Total string `json:"total"`
}

// Costs adds up the items of a trip that the viewer may read.
func (s *Service) Costs(ctx context.Context, viewer Viewer, tripID string) (CostSummary, error) {
	plan, err := s.Itinerary(ctx, viewer, tripID)
	if err != nil {
		return CostSummary{}, err
	}
	summary := CostSummary{Totals: []CurrencyTotal{}}
	byCurrency := map[string][]Item{}
	for _, item := range plan.Items {
		if item.Cost == "" {
			summary.UnpricedItems++
			continue
		}
		byCurrency[item.Currency] = append(byCurrency[item.Currency], item)
	}
	for _, currency := range slices.Sorted(maps.Keys(byCurrency)) {
		total, err := addUp(currency, byCurrency[currency])
		if err != nil {
			return CostSummary{}, err
		}
		summary.Totals = append(summary.Totals, total)
	}
	return summary, nil
}

// addUp sums exactly, and writes as many decimals as the most precise cost has.
func addUp(currency string, items []Item) (CurrencyTotal, error) {
	all, byKind, decimals := new(big.Rat), map[string]*big.Rat{}, 0
	for _, item := range items {
		cost, ok := new(big.Rat).SetString(item.Cost)
		if !ok {
			return CurrencyTotal{}, fmt.Errorf("the stored cost of %s is not a number", item.ID)
		}
		_, fraction, _ := strings.Cut(item.Cost, ".")
		decimals = max(decimals, len(fraction))
		all.Add(all, cost)
		if sum := byKind[item.Kind]; sum != nil {
			cost.Add(cost, sum)
		}
		byKind[item.Kind] = cost
	}
	total := CurrencyTotal{Currency: currency, Total: all.FloatString(decimals)}
	for _, kind := range Kinds {
		if sum := byKind[kind]; sum != nil {
			total.ByKind = append(total.ByKind, KindTotal{Kind: kind, Total: sum.FloatString(decimals)})
		}
	}
	return total, nil
}

var (
	// Three decimals are refused: much of the world would mean 1200 by "1.200".
	costPattern     = regexp.MustCompile(`^\d{1,12}(\.\d{1,2})?$`)
	currencyPattern = regexp.MustCompile(`^[A-Z]{3}$`)
)

func checkCost(cost, currency string) error {
	if cost != "" && !costPattern.MatchString(cost) {
		return &InvalidError{"cost", "must be written like 1200 or 12.50, with at most 12 digits before the point and 2 after"}
	}
	if (cost != "" || currency != "") && !currencyPattern.MatchString(currency) {
		return &InvalidError{"currency", "must be a three-letter code such as EUR"}
	}
	return nil
}
