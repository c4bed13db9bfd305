//go:build drivers

package e2e

import (
	"context"
	"fmt"
	"iter"
	"net/http"
	"testing"

	cdpfetch "github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"
)

type fields = map[string]string

// atLisbon returns alice's tab on the page of a trip with one item.
func atLisbon(t *testing.T, b *browser) (a app, page tab, trip, item string) {
	t.Helper()
	t.Parallel()
	a = startApp(t)
	trip, item = a.lisbon(t)
	return a, b.signedIn(t, a, "alice", "/trips/"+trip), trip, item
}

func TestBackAfterSignOut(t *testing.T) {
	a, page, trip, _ := atLisbon(t, withoutWebMCP)
	page.follow("Trips").shows("Lisbon").follow("Sign out")
	page.back().until(control("Sign in")).lacks("Lisbon")
	page.back().until(control("Sign in")).lacks("Lisbon") // the page that sign-in led to, which no-store alone leaves in the cache

	page.visit(a.base + "/trips/" + trip).signIn("alice").follow("Trips").follow("Sign out").signIn("bob")
	page.back().back().back().shows("Signed in as bob", "No trips yet")
	page.back().shows("Signed in as bob", "No such trip").lacks("Lisbon")
}

func TestBackAfterSignOutInAnotherTab(t *testing.T) {
	a, page, _, _ := atLisbon(t, withoutWebMCP)
	page.follow("Trips").newTab(a.base).follow("Sign out")
	page.back().until(control("Sign in")).lacks("Lisbon")
}

func TestRefusedFormKeepsItsValues(t *testing.T) {
	_, page, _, _ := atLisbon(t, withoutWebMCP)
	item := fields{"title": "Dinner", "kind": "food", "date": "2027-05-02", "cost": "a lot", "currency": "EUR", "notes": "By the\nriver"}
	page.click("Add an item").submit("Add item", item).shows("Cost must").holds("Add item", item)
	page.until("document.activeElement === "+field("Add item", "cost")).submit("Add item", fields{"cost": "40"}).wantCount("article", 2)

	trip := fields{"title": `Porto & "Braga"`, "start_date": "2027-05-09", "end_date": "2027-05-02", "notes": "<b>Wine</b>"}
	page.follow("Trips").submit("Create trip", trip).shows("Last day must", "the first day").lacks("_date").holds("Create trip", trip)
	page.submit("Create trip", fields{"end_date": "2027-05-12"}).shows(trip["title"], "2027-05-09 until 2027-05-12", trip["notes"])
}

func TestYear27IsRefused(t *testing.T) {
	_, page, _, _ := atLisbon(t, withoutWebMCP)
	trip := fields{"title": "Rome", "start_date": "0027-05-01"}
	page.follow("Trips").submit("Create trip", trip).shows("First day must be in a year from").holds("Create trip", trip).wantCount("article", 1)
}

func TestSaveAfterTheSessionHasEnded(t *testing.T) {
	a, page, _, _ := atLisbon(t, withoutWebMCP)
	other := page.newTab(a.base).follow("Sign out")
	page.click("Add an item").submit("Add item", fields{"title": "Dinner", "notes": "By the river"})
	page.shows("nothing was saved", "Dinner", "By the river")

	other.signIn("bob")
	page.follow("Save it now").shows("opened by another user", "By the river")

	other.follow("Sign out").signIn("alice").follow("Lisbon").lacks("Dinner")
	page.do(chromedp.Reload()).shows("Night train", "Dinner", "By the river").wantCount("article", 2)
}

func TestSaveAfterSigningInAgain(t *testing.T) {
	a, page, _, _ := atLisbon(t, withoutWebMCP)
	page.newTab(a.base).follow("Sign out")
	page.click("Add an item").submit("Add item", fields{"title": "Dinner", "notes": "By the\nriver"}).shows("nothing was saved")
	page.newTab(eval[string](page, control("Sign in")+".href")).follow("Continue as alice")
	page.follow("Save it now").shows("Night train", "Dinner", "By the\nriver").wantCount("article", 2)
}

func TestSignInRemembersTheAddress(t *testing.T) {
	a, page, trip, _ := atLisbon(t, withoutWebMCP)
	page.isAt(a.base + "/trips/" + trip).shows("Night train")
	address := a.base + "/place?link=geo%3A0%2C0%3Fq%3DTorre+de+Bel%C3%A9m"
	page.follow("Sign out").visit(address).signIn("alice").isAt(address).shows("Torre de Belém")
}

// clickTwice holds back the server's answer to the first click, as a slow network does, so that both are sent.
func (p tab) clickTwice(label string) tab {
	p.t.Helper()
	click := p.aim(label)
	eval[bool](p, "window.isLeft = true")
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	nextAnswer, stop := iter.Pull2(chromedp.Events(ctx, cdpfetch.RequestPaused))
	defer stop()
	_, err := chromedp.Call(ctx, cdpfetch.Enable, cdpfetch.EnableParams{Patterns: []*cdpfetch.RequestPattern{
		{ResourceType: network.ResourceTypeDocument, RequestStage: cdpfetch.RequestStageResponse},
	}})
	check(p.t, err)
	for range 2 {
		p.do(click)
		answer, err, ok := nextAnswer()
		if err != nil || !ok || answer.Request.Method != http.MethodPost {
			p.t.Fatalf("a click on %s posted nothing: %v", label, err)
		}
	}
	_, err = chromedp.Call(ctx, cdpfetch.Disable, struct{}{})
	check(p.t, err)
	return p.until("!window.isLeft")
}

func TestDoubleClickSavesOnce(t *testing.T) {
	_, page, _, _ := atLisbon(t, withoutWebMCP)
	dinner := fields{"title": "Dinner"}
	page.click("Add an item").fill("Add item", dinner).clickTwice("Add item").shows("Dinner").wantCount("article", 2)
	page.click("Add an item").submit("Add item", dinner).wantCount("article", 3) // a second one that is meant

	page.follow("Trips").fill("Create trip", fields{"title": "Porto"}).clickTwice("Create trip").shows("Porto", "No items yet")
	page.follow("Trips").wantCount("article", 2)
}

func TestTwoEditorsDoNotMixCostAndCurrency(t *testing.T) {
	a, first, trip, _ := atLisbon(t, withoutWebMCP)
	first.submit("Share", fields{"user_id": "bob", "role": "editor"})
	second := withoutWebMCP.signedIn(t, a, "bob", "/trips/"+trip)
	first.click("Change or remove").submit("Save item", fields{"cost": "19000", "currency": "JPY", "title": "Sleeper"}).shows("19000 JPY")
	second.click("Change or remove").submit("Save item", fields{"cost": "130"}).shows("130 EUR", "Sleeper").lacks("JPY")
}

func TestRefuseThenTryAgain(t *testing.T) {
	t.Parallel()
	a := startApp(t)
	refused := func() tab {
		return withoutWebMCP.open(t, a.base+"/place?link=geo:1,2").follow("Sign in").follow("Refuse").shows("was refused")
	}
	refused().signIn("alice").shows("Latitude 1, longitude 2")
	refused().back().follow("Continue as alice").shows("Signed in as alice", "Latitude 1, longitude 2")
}

func TestTwoTabsSignIn(t *testing.T) {
	t.Parallel()
	a := startApp(t)
	first := withoutWebMCP.open(t, a.base+"/place?link=geo:1,2").follow("Sign in")
	second := first.newTab(a.base + "/place?link=geo:3,4").follow("Sign in")
	first.follow("Continue as alice").shows("Signed in as alice", "Latitude 1")
	second.follow("Continue as alice").shows("Signed in as alice", "Latitude 3")
}

func TestSharingWithAnIDInTheWrongCase(t *testing.T) {
	a, owner, _, _ := atLisbon(t, withoutWebMCP)
	misspelt := fields{"user_id": "Bob", "role": "editor"}
	owner.submit("Share", misspelt).shows("Nobody has signed in with this id yet").follow("Stop sharing")

	guest := withoutWebMCP.signedIn(t, a, "bob", "/").shows("No trips yet")
	owner.submit("Share", misspelt).shows("User id must match in its capital and small letters").lacks("Stop sharing").holds("Share", misspelt)
	owner.submit("Share", fields{"user_id": "bob"}).shows("bob (editor)").lacks("Nobody has signed in")
	guest.visit(a.base).shows("Lisbon", "shared with you as editor")
}

func TestUnknownAddressGivesAPage(t *testing.T) {
	a, page, _, _ := atLisbon(t, withoutWebMCP)
	for path, want := range (fields{"/nowhere": "no page at this address", "/login/nowhere": "no page at this address", "/trips/none": "No such trip"}) {
		page.visit(a.base + path).shows(want).follow("See your trips").shows("Lisbon")
	}
}

func TestArabicPlaceLeavesTheCostWhole(t *testing.T) {
	_, page, _, _ := atLisbon(t, withoutWebMCP)
	const place = "مطار القاهرة"
	page.click("Change or remove").submit("Save item", fields{"place": place}).shows(place)
	lefts := eval[[3]float64](page, fmt.Sprintf(`[%q, "120", "EUR"].map((word) => {
		const texts = document.createTreeWalker(document.querySelector("article .facts"), NodeFilter.SHOW_TEXT);
		while (texts.nextNode() && !texts.currentNode.data.includes(word));
		const range = new Range(), start = texts.currentNode.data.indexOf(word);
		range.setStart(texts.currentNode, start);
		range.setEnd(texts.currentNode, start + word.length);
		return range.getBoundingClientRect().left;
	})`, place))
	if lefts[0] >= lefts[1] || lefts[1] >= lefts[2] {
		t.Errorf("the place, the amount and the currency begin at %v, want them from left to right", lefts)
	}
}

func TestMapLinks(t *testing.T) {
	a, page, _, _ := atLisbon(t, withoutWebMCP)
	const onlyID = "names its place by a number"
	for link, want := range (fields{
		"https://www.openstreetmap.org/way/24341353":                  onlyID,
		"https://www.openstreetmap.org/node/1#map=5/40/0":             onlyID,
		"https://www.openstreetmap.org/relation/5400890":              onlyID,
		"https://www.openstreetmap.org/?mlat=38.6916&mlon=-9.216":     "Latitude 38.6916, longitude -9.216",
		"https://maps.apple.com/search?query=Torre%20de%20Bel%C3%A9m": "Torre de Belém",
	}) {
		page.visit(a.base).submit("Read link", fields{"link": link}).shows(want).lacks("not a link to one place")
		if want == onlyID {
			page.holds("Read link", fields{"link": link})
		}
	}
}
