package main

import (
	"net/http"

	"example.com/cases/unguardedroute/exported/api"
)

func main() { http.ListenAndServe(":8080", http.StripPrefix("/v1", api.Routes())) }
