package flow

// Limits that cut a run short. Reaching one is recorded as a [Gap].
const (
	// maxStartSteps bounds the work of evaluating start-up code, in instructions.
	maxStartSteps = 20_000_000
	// maxRequestSteps does the same for one request.
	maxRequestSteps = 2_000_000
	// MaxDepth bounds the depth of calls.
	MaxDepth = 10_000
	// maxSetUps bounds the calls of a long function that sets things up, once they have taken maxSetUpSteps.
	maxSetUps     = 16
	maxSetUpSteps = 1_000_000
)

// Limits past which the evaluator takes more for unknown, but still looks at all the code.
const (
	cheapSteps      = 400       // a function that takes fewer is always run afresh
	maxRepeats      = 4         // runs of a costly function for arguments that look the same, before one stands for all conditions
	heavySteps      = 20_000    // a function that leads to a registration, and takes fewer, is always run afresh
	backgroundSteps = 10_000    // after which a goroutine or callback of start-up code gets less detail, unless it leads to the surface
	unrollSteps     = 5_000     // after which a loop of a request is no longer unrolled
	recursionSteps  = 10_000    // after which a recursion that registers nothing goes on with unknown arguments
	coarseSteps     = 100_000   // after which a request keeps only maxCoarse alternatives of data
	maxCoarse       = 3         // see coarseSteps
	maxRecursion    = 12        // frames of one function on the stack, after which any recursion does
	maxDigest       = 2000      // values in the arguments or results of a call that can stand for another
	maxUnroll       = 50_000    // iterations of a loop
	maxAlts         = 32        // alternatives of a value, functions aside
	maxOpaque       = 6         // computed values among them
	maxFuncs        = 1024      // functions among them
	maxScan         = 128       // stores looked at to read a variable
	idleSteps       = 2_000_000 // after which any loop that registers nothing more is no longer unrolled
	maxGeneral      = 2         // runs of a function for unknown data, after which one stands for all
	maxContexts     = 256       // calls of a function that has taken long, after which its constants are unknown too
	maxPasses       = 12        // through a loop whose iterations keep bringing new functions
	maxStaticDepth  = 3         // levels of a value that another request stores
	maxWakeSteps    = 50_000    // of a goroutine that a send runs again
	maxWakings      = 64        // such runs in one request
	maxUnknowns     = 2         // iterations of a loop for elements of which nothing is known
	maxKeptApart    = 8         // entries of a map, under keys that are not known; also the length of other short lists
	maxCases        = 64        // keys of a table that are each compared with an unknown key
	maxGuesses      = 8         // types tried for an interface whose value is not known; more are a Gap
	maxWays         = 24        // alternatives of a condition
	maxLookBack     = 200       // conditions searched for one that decides a test
	maxWeighed      = 1000      // conditions weighed to tell whether two exclude each other, or what a text is by default
	maxArray        = 50_000    // elements of an array that are tracked one by one
)
