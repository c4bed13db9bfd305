package main

import (
	"log"
	"net/http"

	"example.com/cases/toolhints/contracts/notes"
	"example.com/cases/toolhints/contracts/tools"
	"github.com/mcplint/mcplint/mcpadapter"
)

func main() {
	handler, err := mcpadapter.NewHandler(mcpadapter.Config[notes.Viewer]{}, tools.Tools(new(notes.Service))...)
	if err != nil {
		log.Fatal(err)
	}
	log.Fatal(http.ListenAndServe("127.0.0.1:8080", handler))
}
