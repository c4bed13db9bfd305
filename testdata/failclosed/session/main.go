// The session check that exempts the MCP route has to fail closed too.
package main

import (
	"context"
	"database/sql"
	"log"
	"net/http"
	"os"
	"slices"

	"github.com/labstack/echo/v4"

	"github.com/mcplint/mcplint/mcpadapter"
)

var (
	public = mcpadapter.PublicPaths("/mcp")
	db, _  = sql.Open("sqlite", "")
)

type userKey struct{}

func main() {
	go http.ListenAndServe(":8080", strict(routes()))
	go http.ListenAndServe(":8081", forDemos(routes()))
	go http.ListenAndServe(":8082", orGuest(routes()))
	go http.ListenAndServe(":8083", runsOn(routes()))
	e := echo.New()
	e.Use(unlessInternal)
	e.Any("/mcp", echo.WrapHandler(tools()))
	log.Fatal(e.Start(":8084"))
}

func userOf(r *http.Request) (user string, err error) {
	cookie, err := r.Cookie("session")
	if err != nil {
		return "", err
	}
	err = db.QueryRow("SELECT user FROM sessions WHERE id = ?", cookie.Value).Scan(&user)
	return user, err
}

func strict(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !slices.Contains(public, r.URL.Path) {
			if _, err := userOf(r); err != nil {
				http.Redirect(w, r, "/login", http.StatusSeeOther)
				return
			}
		}
		next.ServeHTTP(w, r)
	})
}

func forDemos(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if slices.Contains(public, r.URL.Path) || os.Getenv("DEMO") != "" { // want `session: the site behind forDemos lets everyone in when \$DEMO is set`
			next.ServeHTTP(w, r)
			return
		}
		if _, err := userOf(r); err != nil {
			http.Redirect(w, r, "/login", http.StatusSeeOther)
			return
		}
		next.ServeHTTP(w, r)
	})
}

func orGuest(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if slices.Contains(public, r.URL.Path) {
			next.ServeHTTP(w, r)
			return
		}
		user, err := userOf(r)
		if err != nil {
			user = "guest"
		}
		next.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), userKey{}, user))) // want `session: the site behind orGuest gives a caller with no valid credential a default viewer`
	})
}

func runsOn(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !slices.Contains(public, r.URL.Path) {
			if _, err := userOf(r); err != nil { // want `session: a request to the site behind runsOn goes on`
				http.Redirect(w, r, "/login", http.StatusSeeOther)
			}
		}
		next.ServeHTTP(w, r)
	})
}

func unlessInternal(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		if slices.Contains(public, c.Request().URL.Path) || c.Request().Header.Get("X-Internal") == "1" { // want `session: the site behind unlessInternal skips its guard when the X-Internal header says so`
			return next(c)
		}
		if _, err := userOf(c.Request()); err != nil {
			return echo.ErrUnauthorized
		}
		return next(c)
	}
}

func routes() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("/mcp", tools())
	return mux
}

func tools() http.Handler {
	const issuer = "https://id.example.com"
	handler, err := mcpadapter.NewHandler(mcpadapter.Config[string]{
		Resource: "https://notes.example.com/mcp", Issuer: issuer,
		Verify: mcpadapter.JWTVerifier(context.Background(), mcpadapter.JWTOptions{Issuer: issuer}),
	})
	if err != nil {
		log.Fatal(err)
	}
	return handler
}
