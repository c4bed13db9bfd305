// Package schema holds a tool's JSON Schema as a tree of [Node]s: the JSON that the server
// would send, with a source position on each value and with the parts that are not known marked.
package schema

// Module is jsonschema-go, which both SDKs use.
const Module = "github.com/google/jsonschema-go"
