//go:build drivers

package e2e

import (
	"fmt"
	"slices"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

var toolNames = []string{
	"add_item", "change_item", "cost_summary", "create_trip", "list_trips", "read_maps_link", "remove_item", "show_trip", "update_trip",
}

const (
	getTools = "(await document.modelContext.getTools())"
	question = `document.querySelector("dialog[open] pre")?.innerText`
)

// begin has the agent call a tool through the browser's own API.
func (p tab) begin(tool string, arguments object) tab {
	p.t.Helper()
	find := fmt.Sprintf("%s.find((tool) => tool.name === %q)", getTools, tool)
	eval[bool](p.until(find), fmt.Sprintf(`(async () => {
		const call = window.call = {controller: new AbortController()};
		document.modelContext.executeTool(%s, %s, {signal: call.controller.signal})
			.catch((error) => JSON.stringify({error: {code: error.name, message: error.message}}))
			.then((answer) => call.answer = answer);
		return true;
	})()`, find, encode(p.t, arguments)))
	return p
}

// answer waits for what the agent gets.
func (p tab) answer() outcome {
	p.t.Helper()
	text := eval[string](p.until("call.answer"), "call.answer")
	if failure := decode[struct{ Error *outcome }](p.t, text).Error; failure != nil {
		return *failure
	}
	return outcome{Result: decode[object](p.t, text)}
}

func (p tab) answers(code string) tab {
	p.t.Helper()
	if got := p.answer(); got.Code != code {
		p.t.Fatalf("the agent got %+v, want the code %q", got, code)
	}
	return p
}

func TestAgentListsTheTools(t *testing.T) {
	_, page, _, _ := atLisbon(t, withWebMCP)
	wantQuiet := page.watchConsole()
	page.do(chromedp.Reload()).until(fmt.Sprintf("%s.length >= %d", getTools, len(toolNames)))
	type tool struct {
		Name, Title, Description string
		InputSchema              struct{ Required []string }
		Annotations              struct{ ReadOnlyHint, ConsequentialHint, UntrustedContentHint bool }
	}
	var names []string
	for _, got := range decode[[]tool](t, eval[string](page, "(async () => JSON.stringify("+getTools+".map(({window, ...tool}) => tool)))()")) {
		names = append(names, got.Name)
		isReadOnly := slices.Contains([]string{"cost_summary", "list_trips", "read_maps_link", "show_trip"}, got.Name)
		if hints := got.Annotations; got.Title == "" || got.Description == "" || len(got.InputSchema.Required) == 0 && got.Name != "list_trips" ||
			hints.ReadOnlyHint != isReadOnly || hints.ConsequentialHint != (got.Name == "remove_item") || !hints.UntrustedContentHint {
			t.Errorf("the agent sees %+v", got)
		}
	}
	if slices.Sort(names); !slices.Equal(names, toolNames) {
		t.Errorf("the tools are %q, want %q", names, toolNames)
	}
	wantQuiet()

	if left := eval[int](page.follow("Sign out"), "(async () => "+getTools+".length)()"); left != 0 {
		t.Errorf("%d tools are left after signing out", left)
	}
}

func TestAgentAddsAnItemThatAppears(t *testing.T) {
	_, page, trip, _ := atLisbon(t, withWebMCP)
	wantQuiet := page.watchConsole()
	draft := fields{"title": "Half typed"}
	page.click("Add an item").fill("Add item", draft)
	page.begin("add_item", object{"trip_id": trip, "kind": "food", "title": "<i>Dinner</i>", "cost": "40", "currency": "EUR"}).answers("")
	wantIn(t, page.text(), "<i>Dinner</i>", "160", "An agent has done this: Add an item.")
	page.lacks("Reload").holds("Add item", draft)
	wantQuiet()
}

func TestAgentLeavesWhatTheUserIsTyping(t *testing.T) {
	_, page, trip, _ := atLisbon(t, withWebMCP)
	draft := fields{"notes": "Half typed"}
	page.click("Change or remove").fill("Save item", draft)
	page.begin("add_item", object{"trip_id": trip, "kind": "food", "title": "Dinner"}).answers("")
	page.shows("Reload the page to see it").holds("Save item", draft).follow("Save item").shows("Half typed", "Dinner")
}

func TestAgentLeavesARefusedForm(t *testing.T) {
	_, page, trip, _ := atLisbon(t, withWebMCP)
	draft := fields{"notes": "Typed with care", "cost": "a lot"}
	page.click("Change or remove").submit("Save item", draft).shows("Cost must")
	page.begin("add_item", object{"trip_id": trip, "kind": "food", "title": "Dinner"}).answers("")
	page.shows("Reload the page to see it").holds("Save item", draft)
}

func TestAgentsChangeAppearsAfterARefusedForm(t *testing.T) {
	_, page, trip, _ := atLisbon(t, withWebMCP)
	draft := fields{"title": "Typed with care", "cost": "a lot"}
	page.click("Add an item").submit("Add item", draft).shows("Cost must")
	page.begin("add_item", object{"trip_id": trip, "kind": "food", "title": "Dinner"}).answers("")
	wantIn(t, page.text(), "Dinner")
	page.holds("Add item", draft)
}

func TestAgentRemovesOnlyIfTheUserConfirms(t *testing.T) {
	_, page, trip, item := atLisbon(t, withWebMCP)
	ask := func() tab {
		return page.begin("remove_item", object{"trip_id": trip, "item_id": item, "title": "Night train"}).
			shows("An agent asks: Remove an item", `Remove "Night train" (travel) from the trip "Lisbon"`)
	}
	isKept := func() {
		t.Helper()
		page.until("!document.querySelector('dialog')").do(chromedp.Reload()).wantCount("article", 1)
	}

	ask().click("Refuse").answers("approval_denied")
	isKept()
	for _, key := range []string{kb.Escape, kb.Enter} {
		ask().do(chromedp.KeyEvent(key)).answers("approval_denied")
		isKept()
	}
	eval[bool](ask(), "call.controller.abort(); true") // the agent gives up
	isKept()
	eval[bool](ask().until(control("Approve")), control("Approve")+".click(); true") // a script's click is not the user's
	page.click("Refuse").answers("approval_denied")
	isKept()

	ask().click("Approve").answers("")
	wantIn(t, page.text(), "No items yet", "An agent has done this: Remove an item.")
	page.do(chromedp.Reload()).wantCount("article", 0)
}

func TestWithoutTheAPINothingHappens(t *testing.T) {
	_, page, _, _ := atLisbon(t, withoutWebMCP)
	wantQuiet := page.watchConsole()
	page.do(chromedp.Reload()).shows("Night train")
	if eval[bool](page, `"modelContext" in document`) {
		t.Fatal("the browser has the API")
	}
	// The import ends when the script has run.
	asked := eval[[]string](page, `import("/webmcp/script.js").then(() =>
		performance.getEntriesByType("resource").map((e) => new URL(e.name).pathname).filter((path) => path.startsWith("/webmcp/")))`)
	if !slices.Equal(asked, []string{"/webmcp/script.js"}) {
		t.Errorf("the page has asked for %q", asked)
	}
	page.wantCount("dialog, .webmcp-status", 0)
	wantQuiet()
}
