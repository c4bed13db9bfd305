package main

import (
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"path/filepath"
	"strings"
	"testing"
)

// start runs the whole program on free ports until the test ends, and returns its URL.
func start(t *testing.T) string {
	t.Helper()
	ready, done := make(chan string, 1), make(chan error, 1)
	opts := options{database: filepath.Join(t.TempDir(), "trips.db")}
	go func() { done <- run(t.Context(), opts, func(baseURL string) { ready <- baseURL }) }()
	select {
	case err := <-done:
		t.Fatalf("the program ended at once: %v", err)
		return ""
	case baseURL := <-ready:
		t.Cleanup(func() {
			http.DefaultClient.CloseIdleConnections() // shutdown would wait for one that was never used
			if err := <-done; err != nil {
				t.Errorf("stopping: %v", err)
			}
		})
		return baseURL
	}
}

// browser keeps cookies and follows redirects.
type browser struct {
	t      *testing.T
	base   string
	client *http.Client
}

type page struct {
	status int
	url    *url.URL
	header http.Header
	body   string
}

func newBrowser(t *testing.T, base string) *browser {
	jar, _ := cookiejar.New(nil) // it never fails
	return &browser{t, base, &http.Client{Jar: jar}}
}

func signIn(t *testing.T, base, user string) *browser {
	t.Helper()
	b := newBrowser(t, base)
	b.post(b.get("/login/start").url.String(), "user", user).want(t, http.StatusOK, "Signed in as <b>"+user)
	return b
}

func (b *browser) get(target string, header ...string) page {
	b.t.Helper()
	return b.send(http.MethodGet, target, "", header...)
}

// post sends a form of names and values.
func (b *browser) post(target string, fields ...string) page {
	b.t.Helper()
	form := url.Values{}
	for i := 0; i < len(fields); i += 2 {
		form.Set(fields[i], fields[i+1])
	}
	return b.send(http.MethodPost, target, form.Encode())
}

func (b *browser) send(method, target, body string, header ...string) page {
	b.t.Helper()
	if strings.HasPrefix(target, "/") {
		target = b.base + target
	}
	request, err := http.NewRequestWithContext(b.t.Context(), method, target, strings.NewReader(body))
	if err != nil {
		b.t.Fatal(err)
	}
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	for i := 0; i < len(header); i += 2 {
		request.Header.Set(header[i], header[i+1])
	}
	response, err := b.client.Do(request)
	if err != nil {
		b.t.Fatal(err)
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	if err != nil {
		b.t.Fatal(err)
	}
	return page{response.StatusCode, response.Request.URL, response.Header, string(text)}
}

func (p page) want(t *testing.T, status int, texts ...string) page {
	t.Helper()
	if p.status != status {
		t.Fatalf("%s answered %d, want %d:\n%s", p.url, p.status, status, p.body)
	}
	for _, text := range texts {
		if !strings.Contains(p.body, text) {
			t.Errorf("%s lacks %q:\n%s", p.url, text, p.body)
		}
	}
	return p
}

func (p page) without(t *testing.T, text string) page {
	t.Helper()
	if strings.Contains(p.body, text) {
		t.Errorf("%s holds %q:\n%s", p.url, text, p.body)
	}
	return p
}
