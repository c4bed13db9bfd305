package tools

import (
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

var Session *mcp.ClientSession

func TestDirect(t *testing.T) { _, _, _ = direct(t.Context(), nil, struct{}{}) }

func TestListing(t *testing.T) {
	Register(mcp.NewServer(&mcp.Implementation{}, nil))
	listing, _ := Session.ListTools(t.Context(), nil)
	if listing.Tools[0].Name != "listed" {
		t.Error("listed")
	}
}
