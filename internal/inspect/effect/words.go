package effect

import "github.com/mcplint/mcplint/internal/knowledge/words"

// The words that names in Go are read by. Those of SQL are in sql_words.go.

// verbs tells what a word at the start of a name says that a function does.
var verbs = words.Index(map[Kind]string{
	Read: `get list read fetch find search query describe show view lookup count exists has is check head stat
			download watch inspect load scan select browse retrieve compare diff validate verify preview ping status
			history info logs stats explain estimate filter all next`,
	Write: `create add insert update upsert put patch set save store write edit modify replace rename move copy
			append apply post send publish submit upload import register enable disable activate deactivate start stop
			restart pause unpause resume cancel rerun retry trigger dispatch merge approve reject dismiss assign unassign
			lock unlock mark star unstar follow unfollow subscribe unsubscribe invite join leave archive unarchive
			restore fork transfer grant share unshare attach detach pin unpin scale deploy install upgrade rollback
			resize reboot kill push capture refund mutate reply react revoke reset change toggle schedule
			close notify resend reorder reprioritize rotate increment provision reopen acknowledge ban block unblock mute unmute`,
	Delete: `delete remove destroy drop purge truncate erase wipe prune uninstall terminate evict unlink clear`,
})

// alsoNouns are verbs that say nothing unless they come first, as in ReplicaSet or BlogPost.
var alsoNouns = words.SetOf(`next set store post patch copy lock mark star archive fork grant share pin scale schedule block
	trigger dispatch merge transfer upload import reply change push capture refund close invite join load filter all is has
	status history info logs stats view head check count query scan watch diff preview`)

// Clients that no table describes.
var (
	clientNames    = words.SetOf("client clientset service api sdk")
	storeNames     = words.SetOf("db database store repo repository dao collection querier queries")
	containerNames = words.SetOf("map mapof set list queue stack heap ring pool")
	// finishers end a chain of calls whose earlier links say what is done.
	finishers = words.SetOf("do execute exec send run call commit")
	// localVerbs start the names of methods that only touch the client itself.
	localVerbs = words.SetOf("new with parse print marshal unmarshal decode encode format wait err string to from convert compile context")
)

// Functions that send a POST.
var (
	// plumbing are the words of which the name of a mere request helper is made.
	plumbing = words.SetOf(`post do send make new build create call exec execute perform request req http api json form raw body
		with context ctx retry and decode internal auth authenticated client rest multipart url response handle handler`)
	sendingVerbs = words.SetOf("post send submit dispatch retry start")
	questions    = words.SetOf("query search graphql graph gql rpc jsonrpc request")
)

// Loggers.
var (
	loggerNames   = words.SetOf("log logger logging slog metrics metric meter tracer tracing telemetry analytics statsd span counter histogram gauge")
	loggerMethods = words.SetOf(`log logf print printf println debug debugf debugw info infof infow warn warnf warnw warning warningf
		error errorf errorw fatal fatalf trace tracef with inc add observe record track start end emit`)
	emitVerbs    = words.SetOf("write send put append capture publish push increment insert save store report flush post count")
	handlerVerbs = words.SetOf("handle handler serve run execute do call")
)

// Bookkeeping.
var (
	logWords = words.SetOf("log logs logger logging audit auditor audits metrics metric telemetry analytics usage tracing trace")
	// trailWords are those of them that hardly ever name a user's own records.
	trailWords  = words.SetOf("audit telemetry analytics tracing")
	cacheWords  = words.SetOf("cache caches cached memoize lru")
	tempWords   = words.SetOf("temp tmp temporary scratch lock")
	tokenWords  = words.SetOf("token tokens cookie cookies credential credentials creds oauth")
	signInWords = words.SetOf("login authenticate signin")
	expiryWords = words.SetOf("expiry expires updated")
	probeWords  = words.SetOf("stat lstat exists")
	// accessWords name what a read leaves behind.
	accessWords = words.SetOf("access accessed accesses view views viewed hit hits visit visits visited seen used reads downloads calls rate")
	visitWords  = words.SetOf("views hits visits accesses")
	tallyWords  = words.SetOf("last count counter total at num calls stats")
	tallyVerbs  = words.SetOf("record track count increment incr bump touch")
	setupVerbs  = words.SetOf("migrate migration migrations init initialize initialise bootstrap connect ensure open setup")
)

// subjects holds the words that name what each kind of bookkeeping changes.
var subjects = map[Purpose]words.Set{
	Logging: logWords, Counting: accessWords, Caching: cacheWords, Temporary: tempWords, Credentials: tokenWords,
}

// Records.
var (
	// recordVerbs start the names of functions that keep records, where get, put and set would suit a cache too.
	recordVerbs   = words.SetOf("create insert update delete remove save rename append add edit")
	keyWords      = words.SetOf("id key uuid slug idempotency")
	conflictWords = words.SetOf("duplicate unique conflict constraint exists")
	keyedVerbs    = words.SetOf("put set")
	listVerbs     = words.SetOf("push add") // a list or stream has no keys
)

var (
	// pathMakers are the packages that pass on the paths that they are given, and textPackages the texts.
	pathMakers   = words.SetOf("path path/filepath strings fmt os io/ioutil")
	textPackages = words.SetOf("strings fmt bytes")
	shells       = words.SetOf("sh bash zsh dash ash")
	// memoryFunctionsOfC only copy or free.
	memoryFunctionsOfC = words.SetOf("CString CBytes GoString GoStringN GoBytes free _CMalloc")
)
