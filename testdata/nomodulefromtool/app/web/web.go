package web

import (
	"net/http"
	"os"
)

func Page(w http.ResponseWriter, _ *http.Request) {
	text, _ := os.ReadFile("page.html")
	w.Write(text)
}
