package main

import "testing"

func TestFetchOrder(t *testing.T) {
	if text, _ := fetchOrder().Handler()(t.Context(), nil); text != "an order" {
		t.Error(text)
	}
}
