// Package mcpadapter serves capabilities as MCP tools and resources, on the
// official Go SDK.
//
// [ToTool] and [ToResource] turn a contract into a catalogue entry, and [FromSDK] takes
// in what is written on the SDK. [NewHandler]
// serves the catalogue over Streamable HTTP as an OAuth resource server, and
// [ServeStdio] serves it to one local viewer. Every call passes the same gates,
// in this order:
//
//	origin -> token -> scope -> hook -> input schema -> Config.Caller -> grant -> approval -> handler
//
// The adapter holds no business logic and no access rule. There is no anonymous
// viewer, and the token goes no further than [Config].Verify.
package mcpadapter
