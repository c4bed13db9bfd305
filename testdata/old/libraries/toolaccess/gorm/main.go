// Command wayfare serves a trip planner.
package main

import (
	"log"

	"github.com/gin-gonic/gin"
	"gorm.io/gorm"

	"example.com/libraries/toolaccess/gorm/internal/assistant"
	"example.com/libraries/toolaccess/gorm/internal/drafts"
	"example.com/libraries/toolaccess/gorm/internal/httpapi"
	"example.com/libraries/toolaccess/gorm/internal/model"
	"example.com/libraries/toolaccess/gorm/internal/planner"
	"example.com/libraries/toolaccess/gorm/internal/repo"
	"example.com/libraries/toolaccess/gorm/internal/session"
)

func main() {
	db, err := gorm.Open(nil)
	if err != nil {
		log.Fatal(err)
	}
	err = db.AutoMigrate(&model.User{}, &model.Trip{}, &model.TripShare{}, &model.Stop{},
		&model.Booking{}, &model.JournalEntry{}, &model.TravelDocument{}, &model.Destination{})
	if err != nil {
		log.Fatal(err)
	}

	trips := &repo.Trips{DB: db}
	bookings := &repo.Bookings{DB: db}
	journal := &repo.Journal{DB: db}
	documents := &repo.Documents{DB: db}
	box := drafts.NewBox()
	plans := &planner.Service{Trips: trips}
	site := &planner.Site{DB: db}

	api := &httpapi.Handler{Planner: plans, Site: site, Trips: trips, Bookings: bookings, Journal: journal, Documents: documents, Drafts: box}
	bot := &assistant.Assistant{Planner: plans, Site: site, Trips: trips, Bookings: bookings, Journal: journal, Documents: documents, Drafts: box}

	r := gin.Default()
	signedIn := r.Group("/", session.APIKey(db))
	api.Register(signedIn.Group("/api"))
	signedIn.Any("/mcp", gin.WrapH(bot.Handler()))

	log.Fatal(r.Run("127.0.0.1:8420"))
}
