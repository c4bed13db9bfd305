package surface

import "github.com/mcplint/mcplint/internal/flow"

// Routes is the HTTP side of a model.
type Routes struct{}

// routing is the builder's state for it.
type routing struct{}

// requestTypes are the parameters that make a function an HTTP handler.
var requestTypes = []string{
	"net/http.ResponseWriter", "github.com/gin-gonic/gin.Context",
	"github.com/labstack/echo/v4.Context", "github.com/labstack/echo/v5.Context",
	"github.com/gofiber/fiber/v2.Ctx", "github.com/gofiber/fiber/v3.Ctx",
}

// describeRouting returns the model of a function of a router or of HTTP, or nil. It is asked before the SDKs are.
func (b *builder) describeRouting(*flow.Symbol) flow.Model { return nil }

// traceRoutes sends a request down each route. It runs after start-up and before the tools' handlers.
func (b *builder) traceRoutes() {}

// merge adds the routes of one part of a module.
func (r *Routes) merge(*Routes) {}
