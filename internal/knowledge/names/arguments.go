package names

import "github.com/mcplint/mcplint/internal/knowledge/words"

// What an argument, a parameter or a field holds. The sets take one word.
var (
	// TakesQuery is a library's function that runs a query, or makes the request for one.
	TakesQuery = words.SetOf("query search exec execute eval evaluate select raw statement")
	// FetchesOne is a library's function that gets one record by its key, and fails if there is none.
	FetchesOne = words.PatternOf(`^(?:QueryRow|Get|First|Take|Only|FindOne|Describe)`)
	// CommandLine is an argument that has a program's options too.
	CommandLine = words.SetOf("args arguments argv flags options command cmd")
	// WholeQuery is an argument that is itself a query, a filter or a script.
	WholeQuery = words.SetOf("query sql statement expr expression script code js javascript filter filters where condition clause promql logql jql cql kql soql cypher json pipeline")
	// WholeURL is an argument that says what to ask an API for.
	WholeURL = words.SetOf("path endpoint url uri route resource")
	// Nested is an argument that may be several segments of a path.
	Nested = words.SetOf("path paths file filename dir directory folder endpoint url uri route resource ref branch key repo repository image")
	// Filter is a parameter or a method that takes a query.
	Filter = words.SetOf("q query filter jql cql where search expr selector")
	// Address is a field or an option that tells a client where its service is.
	Address = words.SetOf("address addresses url endpoint host")
	// Host is a setting with a host's name, and no more of an address.
	Host = words.SetOf("host hosts hostname domain domains suffix")
)
