package names

import "github.com/mcplint/mcplint/internal/knowledge/words"

// Clients that no table describes.
var (
	Client = words.SetOf("client clientset service api sdk")
	Store  = words.SetOf("db database store repo repository dao collection querier queries")
	// Container is a type that holds its data in memory.
	Container = words.SetOf("map mapof set list queue stack heap ring pool")
	// Finishes ends a chain of calls whose earlier links say what is done.
	Finishes = words.SetOf("do execute exec send run call commit")
	// Variant follows a verb and leaves its meaning, as in DoContext and ExecuteWithRetry.
	Variant = words.SetOf("context with")
	// StaysLocal starts the name of a method that only touches the client itself.
	StaysLocal     = words.SetOf("new with parse print marshal unmarshal decode encode format wait err string to from convert compile context")
	RunsCommand    = words.SetOf("command")
	Panics         = words.PatternOf(`^Must`)
	MakesClient    = words.PatternOf(`^NewClient$`)
	SetsDryRun     = words.PatternOf(`DryRun`)
	DryRunVariable = words.PatternOf(`\.DryRun`)
	DryRunField    = words.PatternOf(`^(DryRun|ValidateOnly)$`)
	DryRunQuery    = words.PatternOf(`(?i)[?&]dry[_-]?run=(true|1|all)\b`)
)

// Functions that send a request.
var (
	MakesRequest = words.PatternOf(`^NewRequest`)
	// StartsRequest also holds the makers for one method, such as NewGetRequest.
	StartsRequest = words.PatternOf(`^New.*Request`)
	SendsForm     = words.PatternOf(`Upload|Form`)
	// Plumbing holds the words of which the name of a mere request helper is made.
	Plumbing = words.SetOf(`post do send make new build create call exec execute perform request req http api json form raw body
		with context ctx retry and decode internal auth authenticated client rest multipart url response handle handler`)
	Sends  = words.SetOf("post send submit dispatch retry start")
	Search = words.SetOf("search query")
	// Question also holds what may be a search, or any other request.
	Question = Search.With("graphql graph gql rpc jsonrpc request")
)
