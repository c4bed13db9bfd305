package routeoracle

import (
	"bufio"
	"bytes"
	"fmt"
	"net"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"time"
)

// A server is the address of a listener on loopback.
type server string

// An outcome tells how far a call gets.
type outcome int

const (
	stopped  outcome = iota
	answered         // by the SDK, though no tool is seen to run
	ran              // or would have, if the server had any tool
)

// A probe is one try to call a tool.
type probe struct {
	method, target string
	header         string // lines that are added, each with its end
}

func (p probe) String() string { return strings.TrimSpace(p.method + " " + p.target + " " + p.header) }

// isUp waits for a server that has announced itself to accept connections.
func (s server) isUp() bool {
	for range 100 {
		if conn, err := net.Dial("tcp", string(s)); err == nil {
			return conn.Close() == nil
		}
		time.Sleep(50 * time.Millisecond)
	}
	return false
}

// send writes the request by hand, since a client would tidy its target. It returns the answer's session and body.
func (s server) send(p probe, session, message string) (id, body string) {
	conn, err := net.Dial("tcp", string(s))
	if err != nil {
		return "", ""
	}
	defer conn.Close()
	_ = conn.SetDeadline(time.Now().Add(20 * time.Second)) // without one, the test's own applies
	if session != "" {
		p.header += "Mcp-Session-Id: " + session + "\r\n"
	}
	if !strings.HasPrefix(p.header, "Host:") {
		p.header += "Host: " + string(s) + "\r\n"
	}
	fmt.Fprintf(conn, "%s %s HTTP/1.1\r\nConnection: close\r\n%sContent-Type: application/json\r\n"+
		"Accept: application/json, text/event-stream\r\nContent-Length: %d\r\n\r\n%s", p.method, p.target, p.header, len(message), message)
	response, err := http.ReadResponse(bufio.NewReader(conn), &http.Request{Method: p.method})
	if err != nil {
		return "", ""
	}
	defer response.Body.Close()
	defer conn.Close() // first, or closing the body would wait for a stream to end
	isStream := p.method == http.MethodGet && strings.Contains(response.Header.Get("Content-Type"), "event-stream")
	if isStream {
		return "", "event: endpoint"
	}
	var all bytes.Buffer
	_, _ = all.ReadFrom(response.Body) // what has come counts
	return response.Header.Get("Mcp-Session-Id"), all.String()
}

// anyTool is called on a server that has none.
const anyTool = "any"

const initialize = `{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"probe","version":"1"}}}`

var (
	refusal     = regexp.MustCompile(`(?i)"(message|text)":"[^"]*(unauthori[sz]ed|forbidden)`)
	unknownTool = regexp.MustCompile(`unknown tool|tool '\w+' not found|tools not supported`)
	sseAnswer   = regexp.MustCompile(`(?i)event: endpoint|missing sessionId|sessionid must be provided`)
)

// call tries to run a tool over streamable HTTP.
func (s server) call(p probe, tool string) outcome {
	session, body := s.send(p, "", initialize)
	if !strings.Contains(body, `"jsonrpc"`) || refusal.MatchString(body) {
		return stopped
	}
	s.send(p, session, `{"jsonrpc":"2.0","method":"notifications/initialized"}`)
	switch _, body = s.send(p, session, `{"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"`+tool+`","arguments":{}}}`); {
	case refusal.MatchString(body):
		return stopped
	case tool == anyTool && unknownTool.MatchString(body), strings.Contains(body, `"result"`) && !strings.Contains(body, `"isError":true`):
		return ran
	}
	return answered
}

// openSSE tries to get to either handler of an SSE server.
func (s server) openSSE(p probe) outcome {
	if _, body := s.send(p, "", initialize); sseAnswer.MatchString(body) {
		return answered
	}
	return stopped
}

// probesFor returns requests for a path under other methods and spellings, some of which go by way of texts that a guard may look for.
// They owe nothing to the spellings that mcplint tries.
func probesFor(path string, texts []string) []probe {
	var probes []probe
	for _, method := range []string{http.MethodPost, http.MethodPut, http.MethodPatch, http.MethodDelete, http.MethodOptions, http.MethodHead, "post"} {
		probes = append(probes, probe{method: method, target: path})
	}
	stem := strings.TrimSuffix(path, "/")
	targets := []string{stem, stem + "/", stem + "//", stem + "/.", stem + "/x", stem + "x", stem + ".json", stem + ";x", path + "?x", strings.ToUpper(path)}
	for i := range len(path) {
		if path[i] != '/' {
			continue
		}
		head, tail := path[:i], path[i:]
		targets = append(targets, head+"/"+tail, head+"/."+tail, head+"/x/.."+tail, head+strings.ToUpper(tail), head+"/x")
		if len(tail) > 1 {
			targets = append(targets, fmt.Sprintf("%s/%%%02X%s", head, tail[1], tail[2:]), head+"%2F"+tail[1:])
		}
		_, afterSegment, _ := strings.Cut(tail[1:], "/")
		for _, text := range texts {
			word := "/" + strings.Trim(text, "/")
			targets = append(targets, head+word, head+word+"/x", head+word+tail, head+word+"/"+afterSegment, stem+word, stem+text, path+"?"+text)
			for _, dots := range []string{"/..", "/%2e%2e"} {
				out := stem + strings.Repeat(dots, strings.Count(stem[min(i, len(stem)):], "/"))
				targets = append(targets, head+word+strings.Repeat(dots, strings.Count(word, "/"))+tail, out+word, out+word+"/x")
			}
		}
	}
	for _, target := range slices.Compact(slices.Sorted(slices.Values(targets))) {
		if strings.HasPrefix(target, "/") {
			probes = append(probes, probe{method: http.MethodPost, target: target})
		}
	}
	return probes
}
