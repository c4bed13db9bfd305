package maplink

import (
	"errors"
	"reflect"
	"strings"
	"testing"
)

func TestParse(t *testing.T) {
	tower := &Position{38.6916, -9.216}
	for link, want := range map[string]Place{
		"https://www.google.com/maps/place/Torre+de+Bel%C3%A9m/@38.7,-9.3,17z/data=!3m1!8m2!3d38.6916!4d-9.216": {"Torre de Belém", tower},

		"https://www.google.co.uk/maps/place/A%2FB+%2B+C/@38.7,-9.3,12z":     {"A/B + C", nil},
		"https://www.google.com/maps/place/data=!3d1!4d2!3d38.6916!4d-9.216": {"", tower},
		"https://www.google.com/maps/@38.6916,-9.216,15z":                    {"", tower},
		"https://www.google.com/maps/search/?api=1&query=38.6916%2C-9.216":   {"", tower},
		"https://maps.google.de/?q=12+Rua+Augusta,+Lisboa":                   {"12 Rua Augusta, Lisboa", nil},
		"google.com/maps?q=loc:38.6916,+-9.216\r\n":                          {"", tower},
		"https://maps.apple.com/?ll=38.6916,-9.216&q=Tower":                  {"Tower", tower},
		"https://maps.apple.com/place?coordinate=38.6916,-9.216&name=Tower":  {"Tower", tower},
		"https://www.openstreetmap.org/?mlat=38.6916&mlon=-9.216#map=5/40/0": {"", tower},
		"https://www.openstreetmap.org/#map=17/38.6916/-9.216":               {"", tower},
		"https://www.openstreetmap.org/search?query=Tower#map=5/40/0":        {"Tower", nil},
		"geo:38.6916,-9.216;u=35":                                            {"", tower},
		"geo:0,0?q=38.6916,-9.216(Tower)":                                    {"Tower", tower},
		"geo:0,0?q=Tower":                                                    {"Tower", nil},
		"geo:0,0":                                                            {"", &Position{}},
	} {
		if got, err := Parse(link); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("Parse(%q) = %q %v, %v; want %q %v", link, got.Name, got.Position, err, want.Name, want.Position)
		}
	}
}

func TestParseRefuses(t *testing.T) {
	for link, want := range map[string]error{
		"":                                      ErrNoPlace,
		"the tower by the river":                ErrNoPlace,
		"https://www.google.com/search?q=Tower": ErrNoPlace,
		"https://google.com.example/maps?q=1,2": ErrNoPlace,
		"ftp://maps.google.com/?q=1,2":          ErrNoPlace,
		"geo:91,0":                              ErrNoPlace,
		"https://osm.org/?mlat=NaN&mlon=0":      ErrNoPlace,
		"https://maps.app.goo.gl/abc":           ErrShortLink,
		"https://osm.org/go/0EEQjE":             ErrShortLink,

		"https://www.google.com/maps/place/?q=place_id:ChIJabc":  ErrOnlyID,
		"https://www.openstreetmap.org/way/1#map=5/40/0":         ErrOnlyID,
		"https://www.openstreetmap.org/node/1":                   ErrOnlyID,
		"https://osm.org/relation/1":                             ErrOnlyID,
		"https://maps.apple.com/place?place-id=I1":               ErrOnlyID,
		"https://www.google.com/maps/dir/Lisboa/Porto/@40,-8,7z": ErrNoPlace,
		"geo:0,0?q=" + strings.Repeat("a", MaxLength):            ErrTooLong,
	} {
		if _, err := Parse(link); !errors.Is(err, want) {
			t.Errorf("Parse(%.60q) fails with %v, want %v", link, err, want)
		}
	}
}

func TestSearchOnAppleMaps(t *testing.T) {
	if got, err := Parse("https://maps.apple.com/search?query=Torre%20de%20Bel%C3%A9m&center=38.7,-9.1"); err != nil || got != (Place{Name: "Torre de Belém"}) {
		t.Errorf("got %+v, %v", got, err)
	}
}
