package mcptools

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/mcplint/mcplint/examples/trips/internal/maplink"
	"github.com/mcplint/mcplint/examples/trips/internal/tripstest"
	"github.com/mcplint/mcplint/mcpadapter/mcptest"
)

func TestReadMapsLink(t *testing.T) {
	got, err := mcptest.Call[maplink.Place](connect(t, tripstest.New(t), owner), "read_maps_link",
		args{"link": "https://maps.apple.com/?ll=38.6916,-9.216&q=Torre+de+Bel%C3%A9m"})
	wantResult(t, got, err, maplink.Place{Name: "Torre de Belém", Position: &maplink.Position{Latitude: 38.6916, Longitude: -9.216}})
}

func TestReadMapsLinkRefuses(t *testing.T) {
	w := tripstest.New(t)
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("the link was fetched") }))
	defer server.Close()
	wantRefusals(t, w, "read_maps_link", []refusal{
		{"no permission", owner.without(maplink.PermissionRead), args{"link": "geo:1,2"}, "forbidden"},
		{"a short link", owner, args{"link": "https://maps.app.goo.gl/abc"}, "short_link"},
		{"a link to something else", owner, args{"link": server.URL}, "no_place"},
		{"a link to another user's trip", stranger, args{"link": server.URL + "/trips/" + w.Lisbon.ID}, "no_place"},
		{"a huge link", owner, args{"link": strings.Repeat("a", maplink.MaxLength+1)}, "invalid_input"},
	})
}
