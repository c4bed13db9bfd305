//go:build drivers

package e2e

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

// A browser is started when a test first needs it. It reaches nothing but 127.0.0.1.
type browser struct {
	flag string // that turns the feature WebMCP on or off

	once sync.Once
	ctx  context.Context
	err  error
	stop func()
}

var (
	withWebMCP    = &browser{flag: "enable-features"}
	withoutWebMCP = &browser{flag: "disable-features"}
)

func closeBrowsers() {
	for _, b := range []*browser{withWebMCP, withoutWebMCP} {
		if b.stop != nil {
			b.stop()
		}
	}
}

func (b *browser) start() {
	allocator, stop := chromedp.NewExecAllocator(context.Background(), append(slices.Clone(chromedp.DefaultExecAllocatorOptions[:]),
		chromedp.ExecPath("chromium"),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.Flag("disable-background-networking", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("disable-domain-reliability", true),
		chromedp.Flag("no-pings", true),
		chromedp.Flag("no-proxy-server", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
		chromedp.Flag(b.flag, "WebMCP"),
	)...)
	ctx, cancel := chromedp.NewContext(allocator)
	b.ctx, b.err = ctx, chromedp.Do(ctx)
	b.stop = func() {
		_ = chromedp.Cancel(ctx) // if it does not close, stop kills it
		cancel()
		stop()
	}
}

// A tab is driven with the mouse. Its steps wait for what they need, and end the test if that does not come.
type tab struct {
	t   *testing.T
	ctx context.Context
}

// open returns a tab with no cookies.
func (b *browser) open(t *testing.T, address string) tab {
	t.Helper()
	b.once.Do(b.start)
	check(t, b.err)
	return tab{t, b.ctx}.newTab(address, chromedp.WithNewBrowserContext())
}

// newTab returns a tab with the same cookies, unless an option says otherwise.
func (p tab) newTab(address string, options ...chromedp.ContextOption) tab {
	p.t.Helper()
	ctx, cancel := chromedp.NewContext(p.ctx, options...)
	p.t.Cleanup(cancel)
	check(p.t, chromedp.Do(ctx)) // the tab lives as long as the context of its first run
	return tab{p.t, ctx}.visit(address)
}

// signedIn returns a tab with cookies of its own, at one of the app's paths.
func (b *browser) signedIn(t *testing.T, a app, user, path string) tab {
	t.Helper()
	return b.open(t, a.base+path).signIn(user)
}

func (p tab) signIn(user string) tab {
	p.t.Helper()
	return p.follow("Sign in").follow("Continue as " + user).shows("Signed in as " + user)
}

func (p tab) do(steps ...chromedp.Action[chromedp.Void]) tab {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	check(p.t, chromedp.Do(ctx, steps...))
	return p
}

func (p tab) visit(address string) tab {
	p.t.Helper()
	return p.do(chromedp.Navigate(address))
}

func try[T any](p tab, script string) (T, error) {
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	return chromedp.Run(ctx, chromedp.Evaluate[T](script, chromedp.EvalAwaitPromise))
}

func eval[T any](p tab, script string) T {
	p.t.Helper()
	value, err := try[T](p, script)
	if err != nil {
		p.t.Fatalf("%s: %v", script, err)
	}
	return value
}

// until waits for a condition. Unlike chromedp.Poll, it outlasts a navigation.
func (p tab) until(condition string) tab {
	p.t.Helper()
	deadline := time.Now().Add(patience)
	for now := range time.Tick(10 * time.Millisecond) {
		holds, err := try[bool](p, "(async () => document.readyState === 'complete' && Boolean("+condition+"))()")
		if holds {
			break
		} else if now.After(deadline) {
			p.t.Fatalf("waited in vain (%v) for %s\nat %s:\n%s", err, condition, p.address(), p.text())
		}
	}
	return p
}

func (p tab) text() string    { return eval[string](p, "document.body.innerText") }
func (p tab) address() string { return eval[string](p, "location.href") }

func (p tab) shows(texts ...string) tab {
	p.t.Helper()
	for _, text := range texts {
		p.until(fmt.Sprintf("document.body.innerText.includes(%q)", text))
	}
	return p
}

func (p tab) lacks(text string) tab {
	p.t.Helper()
	if shown := p.text(); strings.Contains(shown, text) {
		p.t.Errorf("want no %q in:\n%s", text, shown)
	}
	return p
}

func (p tab) isAt(address string) tab {
	p.t.Helper()
	return p.until(fmt.Sprintf("location.href === %q", address))
}

func (p tab) wantCount(selector string, want int) {
	p.t.Helper()
	if got := eval[int](p, fmt.Sprintf("document.querySelectorAll(%q).length", selector)); got != want {
		p.t.Errorf("%d of %s, want %d:\n%s", got, selector, want, p.text())
	}
}

// control is a script for the link or button that a user sees with a label.
func control(label string) string {
	return fmt.Sprintf(`[...document.querySelectorAll("a, button, summary")].find((e) => e.checkVisibility() && !e.disabled && e.innerText === %q)`, label)
}

// aim returns a click on a control.
func (p tab) aim(label string) chromedp.Action[chromedp.Void] {
	p.t.Helper()
	at := eval[[2]float64](p.until(control(label)), `(async (e) => {
		await new Promise((painted) => requestAnimationFrame(() => requestAnimationFrame(painted))); // a page drops input until then
		e.scrollIntoView({block: "center"});
		const box = e.getBoundingClientRect();
		return [box.x + box.width / 2, box.y + box.height / 2];
	})(`+control(label)+")")
	return chromedp.MouseClickXY(at[0], at[1])
}

func (p tab) click(label string) tab {
	p.t.Helper()
	return p.do(p.aim(label))
}

// follow clicks a control that loads a page.
func (p tab) follow(label string) tab {
	p.t.Helper()
	eval[bool](p, "window.isLeft = true")
	return p.click(label).until("!window.isLeft")
}

func (p tab) back() tab {
	p.t.Helper()
	from := p.address()
	eval[bool](p, `window.isLeft = true; setTimeout(() => history.back()); true`)
	return p.until(fmt.Sprintf("location.href !== %q || !window.isLeft", from))
}

// field is a script for an input of the form that has a button.
func field(button, name string) string {
	return fmt.Sprintf("%s.form.elements[%q]", control(button), name)
}

// fill sets the inputs of the form that has a button.
func (p tab) fill(button string, values map[string]string) tab {
	p.t.Helper()
	for name, value := range values {
		eval[bool](p.until(control(button)), fmt.Sprintf(`((e) => { e.value = %q; return e.dispatchEvent(new Event("input", {bubbles: true})) })(%s)`, value, field(button, name)))
	}
	return p
}

func (p tab) submit(button string, values map[string]string) tab {
	p.t.Helper()
	return p.fill(button, values).follow(button)
}

func (p tab) holds(button string, values map[string]string) tab {
	p.t.Helper()
	for name, want := range values {
		if got := eval[string](p, field(button, name)+".value"); got != want {
			p.t.Errorf("the field %s holds %q, want %q", name, got, want)
		}
	}
	return p
}

// watchConsole returns a function that fails the test if the tab has logged an error or a warning since.
func (p tab) watchConsole() func() {
	messages := chromedp.Console(p.ctx)
	return func() {
		p.t.Helper()
		const last = "the test has ended"
		eval[bool](p, fmt.Sprintf("console.log(%q); true", last))
		for message, err := range messages {
			check(p.t, err)
			if message.Text == last {
				return
			} else if message.Type != "debug" && message.Type != "info" {
				p.t.Errorf("the console has: %+v", message)
			}
		}
	}
}
