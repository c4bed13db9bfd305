// Package maplink reads the place out of a link to a map. It looks at the link's text only:
// fetching an address that an agent supplies would let it reach whatever the server can.
package maplink

import (
	"cmp"
	"errors"
	"math"
	"net/url"
	"regexp"
	"strconv"
	"strings"

	"github.com/mcplint/mcplint/capability"
)

// PermissionRead lets a caller have links read.
const PermissionRead capability.Permission = "maplinks:read"

// MaxLength is the size in bytes of the longest link that Parse reads.
const MaxLength = 4096

// The ways in which Parse fails.
var (
	ErrShortLink = errors.New("a short link does not hold its place; open it and copy the full address")
	ErrNoPlace   = errors.New("that is not a link to one place on Google Maps, Apple Maps or OpenStreetMap, nor a geo: URI")
	ErrOnlyID    = errors.New("the link names its place by a number that only the map can look up; copy one with a marker or a name")
	ErrTooLong   = errors.New("the link is longer than " + strconv.Itoa(MaxLength) + " bytes")
)

// Place is what a link says: a name, a position or both.
type Place struct {
	Name     string    `json:"name,omitempty"`
	Position *Position `json:"position,omitempty"`
}

// Position is a point on Earth, in degrees.
type Position struct {
	Latitude  float64 `json:"latitude"`
	Longitude float64 `json:"longitude"`
}

var (
	googleHost = regexp.MustCompile(`^(maps\.)?google\.(com|[a-z]{2}|com?\.[a-z]{2})$`)
	googleName = regexp.MustCompile(`^/maps/(?:place|search)/([^/@][^/]*)`)
	googlePin  = regexp.MustCompile(`.*!3d(-?[\d.]+)!4d(-?[\d.]+)`) // the last: earlier ones are places seen before
	googleView = regexp.MustCompile(`/@(-?[\d.]+),(-?[\d.]+)`)
	osmView    = regexp.MustCompile(`^map=[\d.]+/(-?[\d.]+)/(-?[\d.]+)`)
	// idOnly matches the places in a link where a map puts its own id for a place.
	idOnly = regexp.MustCompile(`^/(way|node|relation)/\d+|[?&](way|node|relation|cid|auid|place-id)=|place_id|/data=`)
	// A pair may go on with an altitude, geo: parameters or a label in brackets.
	pair = regexp.MustCompile(`^(-?[\d.]+),\s*(-?[\d.]+)(?:[,;][^ ]*|\s*\((.*)\))?$`)
)

// Parse returns the place that a link points to.
func Parse(link string) (Place, error) {
	if len(link) > MaxLength {
		return Place{}, ErrTooLong
	}
	link = strings.TrimSpace(link)
	u, err := url.Parse(link)
	if err == nil && u.Scheme == "" { // as copied from an address bar that hides the scheme
		u, err = url.Parse("https://" + link)
	}
	if err != nil {
		return Place{}, ErrNoPlace
	}

	var place Place
	query := u.Query()
	host := strings.TrimPrefix(strings.ToLower(u.Hostname()), "www.")
	isOSM := host == "openstreetmap.org" || host == "osm.org"
	switch {
	case u.Scheme == "geo":
		place = fromQuery(query.Get("q"))
		if u.Opaque != "0,0" || place == (Place{}) { // geo:0,0?q=... is a search with no position
			place.Position = cmp.Or(place.Position, find(pair, u.Opaque))
		}
	case u.Scheme != "https" && u.Scheme != "http":
		return Place{}, ErrNoPlace
	case host == "maps.app.goo.gl", host == "goo.gl", host == "maps.apple",
		isOSM && strings.HasPrefix(u.Path, "/go/"):
		return Place{}, ErrShortLink
	case googleHost.MatchString(host) && (strings.HasPrefix(host, "maps.") || strings.HasPrefix(u.Path, "/maps")):
		place = fromGoogle(u)
	case host == "maps.apple.com":
		place = fromQuery(cmp.Or(query.Get("name"), query.Get("q"), query.Get("query"), query.Get("address")))
		place.Position = cmp.Or(find(pair, query.Get("coordinate")), find(pair, query.Get("ll")), place.Position)
	case isOSM:
		place = fromQuery(query.Get("query"))
		place.Position = cmp.Or(position(query.Get("mlat"), query.Get("mlon")), place.Position)
		if place == (Place{}) && u.Path == "/" { // elsewhere the view is only the backdrop of a route or an object
			place.Position = find(osmView, u.Fragment)
		}
	default:
		return Place{}, ErrNoPlace
	}
	switch {
	case place != Place{}:
		return place, nil
	case idOnly.MatchString(u.RequestURI()) && !strings.HasPrefix(u.Path, "/maps/dir/"):
		return Place{}, ErrOnlyID
	}
	return Place{}, ErrNoPlace
}

func fromGoogle(u *url.URL) Place {
	if strings.HasPrefix(u.Path, "/maps/dir/") {
		return Place{}
	}
	text := cmp.Or(u.Query().Get("query"), u.Query().Get("q"))
	if match := googleName.FindStringSubmatch(u.EscapedPath()); match != nil {
		text, _ = url.QueryUnescape(match[1]) // EscapedPath is always validly escaped
	}
	if strings.HasPrefix(text, "data=") || strings.HasPrefix(text, "place_id:") { // ids that only Google can look up
		return Place{Position: find(googlePin, u.Path)}
	}
	place := fromQuery(strings.TrimPrefix(text, "loc:"))
	place.Position = cmp.Or(find(googlePin, u.Path), place.Position)
	// The middle of the view can be far from a named place, so it counts only when it is all there is.
	if place == (Place{}) {
		place.Position = cmp.Or(find(googleView, u.Path), find(pair, u.Query().Get("ll")))
	}
	return place
}

// fromQuery reads what was typed in a search box: a name, or a pair of degrees.
func fromQuery(text string) Place {
	text = strings.TrimSpace(text)
	if match := pair.FindStringSubmatch(text); match != nil {
		return Place{Name: match[3], Position: position(match[1], match[2])}
	}
	return Place{Name: text}
}

// find reads a position from the first two groups of pattern.
func find(pattern *regexp.Regexp, text string) *Position {
	match := pattern.FindStringSubmatch(text)
	if match == nil {
		return nil
	}
	return position(match[1], match[2])
}

func position(latitude, longitude string) *Position {
	lat, latErr := strconv.ParseFloat(latitude, 64)
	lon, lonErr := strconv.ParseFloat(longitude, 64)
	if latErr == nil && lonErr == nil && math.Abs(lat) <= 90 && math.Abs(lon) <= 180 {
		return &Position{Latitude: lat, Longitude: lon}
	}
	return nil
}
