//go:build libraries

// Package cases keeps in go.mod the libraries that a case may import.
package cases

import (
	_ "github.com/MicahParks/keyfunc/v3"
	_ "github.com/caarlos0/env/v11"
	_ "github.com/coreos/go-oidc/v3/oidc"
	_ "github.com/gin-gonic/gin"
	_ "github.com/go-chi/chi/v5"
	_ "github.com/go-jose/go-jose/v4/jwt"
	_ "github.com/go-playground/validator/v10"
	_ "github.com/go-resty/resty/v2"
	_ "github.com/gofiber/fiber/v3"
	_ "github.com/gofiber/fiber/v3/middleware/adaptor"
	_ "github.com/golang-jwt/jwt/v5"
	_ "github.com/gorilla/mux"
	_ "github.com/hashicorp/go-retryablehttp"
	_ "github.com/julienschmidt/httprouter"
	_ "github.com/knadh/koanf/providers/structs"
	_ "github.com/knadh/koanf/v2"
	_ "github.com/labstack/echo/v4"
	_ "github.com/labstack/echo/v4/middleware"
	_ "github.com/lestrrat-go/jwx/v3/jwt"
	_ "github.com/mark3labs/mcp-go/server"
	_ "github.com/modelcontextprotocol/go-sdk/mcp"
	_ "github.com/puzpuzpuz/xsync/v4"
	_ "github.com/samber/mo"
	_ "github.com/mcplint/mcplint/capability"
	_ "github.com/mcplint/mcplint/grpcadapter"
	_ "github.com/mcplint/mcplint/mcpadapter"
	_ "github.com/spf13/cobra"
	_ "go.mongodb.org/mongo-driver/v2/mongo"
	_ "go.uber.org/zap"
	_ "golang.org/x/oauth2/jws"
	_ "k8s.io/client-go/rest"
	_ "tailscale.com/client/local"
)
