package main

import (
	"html"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"
)

const signInLink = `/login/start">Sign in`

func TestOnlyThePublicPathsSkipTheSession(t *testing.T) {
	visitor := newBrowser(t, start(t))
	for _, path := range []string{"/", "/trips/1", "/place", "/mcp/", "/mcp-admin", "/.well-known/other", "/login/../place"} {
		if got := visitor.get(path); got.url.Path != "/login" {
			t.Errorf("%s answered %d at %s", path, got.status, got.url)
		}
	}
	visitor.post("/trips", "title", "Lisbon").want(t, http.StatusUnauthorized, signInLink)
	visitor.get("/", "Cookie", "trips_session=made-up").want(t, http.StatusOK, signInLink)
	visitor.get("/login").want(t, http.StatusOK, visitor.base+signInLink)
	visitor.get("/login/style.css").want(t, http.StatusOK, "font")
	for _, path := range []string{"/.well-known/oauth-protected-resource", "/.well-known/oauth-protected-resource/mcp"} {
		visitor.get(path).want(t, http.StatusOK, visitor.base+"/mcp")
	}
}

func TestPlanningATrip(t *testing.T) {
	alice := signIn(t, start(t), "alice")
	trip := alice.post("/trips", "title", "Lisbon", "notes", "Bring a hat").want(t, http.StatusOK, "<h1>Lisbon").url.Path
	alice.post(trip, "title", "Porto").want(t, http.StatusOK, "<h1>Porto", "Bring a hat")
	alice.get("/").want(t, http.StatusOK, trip)

	added := alice.post(trip+"/items", "kind", "stay", "title", "Hotel", "cost", "300", "currency", "eur").
		want(t, http.StatusOK, "<b>300 EUR</b>")
	item := regexp.MustCompile(trip + `/items/\w+`).FindString(added.body)
	alice.post(item, "cost", "250.50").want(t, http.StatusOK, "<b>250.50 EUR</b>")
	alice.post(item, "cost", "a lot").want(t, http.StatusBadRequest, "Cost must be")
	alice.post(item+"/remove", "title", "Hotel").want(t, http.StatusOK, "No items yet")

	alice.get("/place?link=geo:38.7,-9.1").want(t, http.StatusOK, "Latitude 38.7")
	alice.get("/place?link=nonsense").want(t, http.StatusBadRequest, "not a link")
	alice.get("/?page=x").want(t, http.StatusBadRequest, "page must be")
	alice.post(trip, "notes", strings.Repeat("a", 100_000)).want(t, http.StatusBadRequest, "too large")
}

func TestSharingATrip(t *testing.T) {
	base := start(t)
	alice, bob := signIn(t, base, "alice"), signIn(t, base, "bob")
	trip := alice.post("/trips", "title", "Lisbon").url.Path
	bob.get("/").want(t, http.StatusOK).without(t, "Lisbon")
	bob.get(trip).want(t, http.StatusNotFound)
	bob.post(trip+"/share", "user_id", "bob", "role", "editor").want(t, http.StatusNotFound)

	alice.post(trip+"/share", "user_id", "bob", "role", "reader").want(t, http.StatusOK, "Stop sharing")
	bob.get(trip).want(t, http.StatusOK, "Lisbon").without(t, "Edit trip")
	bob.post(trip, "title", "Mine").want(t, http.StatusForbidden)

	alice.post(trip+"/unshare", "user_id", "bob").want(t, http.StatusOK, "<h1>Lisbon")
	bob.get(trip).want(t, http.StatusNotFound)
}

func TestAnEditKeepsWhatAnotherUserChangedMeanwhile(t *testing.T) {
	base := start(t)
	alice, bob := signIn(t, base, "alice"), signIn(t, base, "bob")
	trip := alice.post("/trips", "title", "Lisbon", "notes", "Hat &\r\nboots").url.Path
	alice.post(trip+"/items", "kind", "stay", "title", "Hotel", "place", "Alfama", "cost", "300", "currency", "EUR")
	alice.post(trip+"/share", "user_id", "bob", "role", "editor")
	stale := alice.get(trip)
	item := regexp.MustCompile(trip + `/items/\w+`).FindString(stale.body)

	bob.submit(bob.get(trip), trip, "notes", "Umbrella")
	bob.submit(bob.get(trip), item, "cost", "250")
	alice.submit(stale, trip, "title", "Porto").want(t, http.StatusOK, "<h1>Porto", "Umbrella")
	alice.submit(stale, item, "place", "").want(t, http.StatusOK, "<b>250 EUR</b>").without(t, "Alfama")
}

var formField = regexp.MustCompile(`(?s)<input [^>]*?name="(\w+)"[^>]*? value="([^"]*)"|<textarea name="(\w+)"[^>]*>(.*?)</|<select name="(\w+)">.*? selected>(.*?)</`)

// submit posts every field of one of a page's forms, as a browser does, with one of them changed.
func (b *browser) submit(p page, action, name, value string) page {
	_, form, _ := strings.Cut(p.body, `action="`+action+`"`)
	form, _, _ = strings.Cut(form, "</form>")
	fields := url.Values{}
	for _, m := range formField.FindAllStringSubmatch(form, -1) {
		fields.Set(m[1]+m[3]+m[5], strings.ReplaceAll(html.UnescapeString(m[2]+m[4]+m[6]), "\n", "\r\n"))
	}
	fields.Set(name, value)
	return b.send(http.MethodPost, action, fields.Encode())
}

func TestMarkupStaysText(t *testing.T) {
	const markup = `"></textarea><script>alert(1)</script>`
	alice := signIn(t, start(t), "alice")
	trip := alice.post("/trips", "title", markup, "notes", markup).url.Path
	alice.post(trip+"/items", "kind", "other", "title", markup, "place", markup, "notes", markup).want(t, http.StatusOK)
	alice.post(trip+"/share", "user_id", markup, "role", "reader").want(t, http.StatusOK)
	for _, path := range []string{"/", trip, "/place?link=" + url.QueryEscape("geo:0,0?q="+url.QueryEscape(markup))} {
		got := alice.get(path).want(t, http.StatusOK, html.EscapeString(markup)).without(t, "<script>")
		if policy := got.header.Get("Content-Security-Policy"); !strings.Contains(policy, "default-src 'none'") {
			t.Errorf("%s has the policy %q", path, policy)
		}
	}
}

func TestAFormFromAnotherSiteIsRefused(t *testing.T) {
	alice := signIn(t, start(t), "alice")
	alice.send(http.MethodPost, "/trips", "title=Planted", "Sec-Fetch-Site", "cross-site").want(t, http.StatusForbidden)
	alice.get("/").want(t, http.StatusOK, "No trips yet")
}

func TestASessionLastsFromSignInToSignOut(t *testing.T) {
	base := start(t)
	alice := newBrowser(t, base)
	consent := alice.get("/login/start").url
	replay := func() func() page {
		cookie := alice.client.Jar.Cookies(consent)[0].String() // cookies ignore the port
		return func() page { return newBrowser(t, base).get("/", "Cookie", cookie) }
	}

	before := replay()
	alice.post(consent.String(), "user", "alice").want(t, http.StatusOK, "Your trips")
	before().want(t, http.StatusOK, signInLink)

	during := replay()
	during().want(t, http.StatusOK, "Your trips")
	alice.post("/login/end").want(t, http.StatusOK, signInLink)
	during().want(t, http.StatusOK, signInLink)
}

func TestSignInLeadsOnlyToThisSite(t *testing.T) {
	base := start(t)
	for next, want := range map[string]string{"/place?link=geo%3A1%2C2": "/place", "//other.test": "/", `/\other.test`: "/", "https://other.test": "/"} {
		b := newBrowser(t, base)
		if got := b.post(b.get("/login/start?next="+url.QueryEscape(next)).url.String(), "user", "alice").url; "http://"+got.Host+got.Path != base+want {
			t.Errorf("%s led to %s", next, got)
		}
	}
}

func TestSignInFails(t *testing.T) {
	base := start(t)
	for name, answer := range map[string]func(b *browser, consent *url.URL) page{
		"when the user refuses": func(b *browser, consent *url.URL) page { return b.post(consent.String()) },
		"in another browser": func(_ *browser, consent *url.URL) page {
			return newBrowser(t, base).post(consent.String(), "user", "alice")
		},
		"with another state": func(b *browser, consent *url.URL) page {
			return b.post(strings.Replace(consent.String(), "state=", "state=x", 1), "user", "alice")
		},
		"with another nonce": func(b *browser, consent *url.URL) page {
			return b.post(strings.Replace(consent.String(), "nonce=", "nonce=x", 1), "user", "alice")
		},
	} {
		t.Run(name, func(t *testing.T) {
			b := newBrowser(t, base)
			answer(b, b.get("/login/start").url).want(t, http.StatusUnauthorized)
			b.get("/").want(t, http.StatusOK, signInLink)
		})
	}
}
