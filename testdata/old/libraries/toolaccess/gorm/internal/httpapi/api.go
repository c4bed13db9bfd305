// Package httpapi is the API behind the web and mobile clients.
package httpapi

import (
	"errors"
	"net/http"
	"strconv"
	"time"

	"github.com/gin-gonic/gin"

	"example.com/libraries/toolaccess/gorm/internal/drafts"
	"example.com/libraries/toolaccess/gorm/internal/model"
	"example.com/libraries/toolaccess/gorm/internal/planner"
	"example.com/libraries/toolaccess/gorm/internal/repo"
	"example.com/libraries/toolaccess/gorm/internal/session"
)

type Handler struct {
	Planner   *planner.Service
	Site      *planner.Site
	Trips     *repo.Trips
	Bookings  *repo.Bookings
	Journal   *repo.Journal
	Documents *repo.Documents
	Drafts    *drafts.Box
}

func (h *Handler) Register(g *gin.RouterGroup) {
	g.GET("/trips", h.listTrips)
	g.POST("/trips", h.createTrip)
	g.GET("/trips/:id", h.showTrip)
	g.DELETE("/trips/:id", h.deleteTrip)
	g.POST("/trips/:id/stops", h.createStop)
	g.PATCH("/trips/:id/stops/:stop", h.updateStop)
	g.POST("/trips/:id/shares", h.createShare)
	g.GET("/bookings", h.listBookings)
	g.GET("/bookings/:id", h.showBooking)
	g.GET("/journal", h.listJournal)
	g.POST("/journal", h.createEntry)
	g.GET("/journal/:id", h.showEntry)
	g.GET("/documents", h.listDocuments)
	g.GET("/drafts", h.listDrafts)
	g.POST("/drafts", h.createDraft)
	g.GET("/drafts/:id", h.showDraft)
	g.GET("/destinations/:id", h.showDestination)
	g.PUT("/destinations/:id/featured", session.RequireRole(model.RoleAdmin, model.RoleModerator), h.featureDestination)

	admin := g.Group("/admin", session.RequireRole(model.RoleAdmin))
	admin.GET("/users", h.listUsers)
	admin.POST("/users/:id/suspend", h.suspendUser)
	admin.POST("/destinations", h.createDestination)
	admin.DELETE("/destinations/:id", h.deleteDestination)
}

func me(c *gin.Context) *model.User { return session.User(c.Request.Context()) }

func param(c *gin.Context, name string) uint {
	n, _ := strconv.ParseUint(c.Param(name), 10, 32)
	return uint(n)
}

func reply(c *gin.Context, v any, err error) {
	switch {
	case errors.Is(err, repo.ErrNotFound):
		c.JSON(http.StatusNotFound, gin.H{"error": "not found"})
	case errors.Is(err, planner.ErrDenied):
		c.JSON(http.StatusForbidden, gin.H{"error": "forbidden"})
	case err != nil:
		c.AbortWithError(http.StatusInternalServerError, err)
	default:
		c.JSON(http.StatusOK, gin.H{"data": v})
	}
}

func (h *Handler) listTrips(c *gin.Context) {
	page, _ := strconv.Atoi(c.Query("page"))
	trips, err := h.Trips.List(c.Request.Context(), me(c).ID, page)
	reply(c, trips, err)
}

func (h *Handler) createTrip(c *gin.Context) {
	var body struct {
		Title    string    `json:"title" binding:"required"`
		StartsOn time.Time `json:"starts_on"`
	}
	if c.BindJSON(&body) != nil {
		return
	}
	trip := &model.Trip{OwnerID: me(c).ID, Title: body.Title, StartsOn: body.StartsOn}
	reply(c, trip, h.Trips.Create(c.Request.Context(), trip))
}

func (h *Handler) showTrip(c *gin.Context) {
	trip, err := h.Trips.Visible(c.Request.Context(), me(c).ID, param(c, "id"))
	reply(c, trip, err)
}

func (h *Handler) deleteTrip(c *gin.Context) {
	u := me(c)
	reply(c, nil, h.Planner.Delete(c.Request.Context(), u.ID, u.Role, param(c, "id")))
}

type stopBody struct {
	Place  string `json:"place"`
	Nights int    `json:"nights"`
}

func (h *Handler) createStop(c *gin.Context) {
	var body stopBody
	if c.BindJSON(&body) != nil {
		return
	}
	stop, err := h.Planner.AddStop(c.Request.Context(), me(c), param(c, "id"), body.Place, body.Nights)
	reply(c, stop, err)
}

func (h *Handler) updateStop(c *gin.Context) {
	var body stopBody
	if c.BindJSON(&body) != nil {
		return
	}
	reply(c, nil, h.Planner.SetNights(c.Request.Context(), me(c), param(c, "id"), param(c, "stop"), body.Nights))
}

func (h *Handler) createShare(c *gin.Context) {
	var body struct {
		UserID  uint `json:"user_id" binding:"required"`
		CanEdit bool `json:"can_edit"`
	}
	if c.BindJSON(&body) != nil {
		return
	}
	reply(c, nil, h.Planner.Share(c.Request.Context(), me(c), param(c, "id"), body.UserID, body.CanEdit))
}

func (h *Handler) listBookings(c *gin.Context) {
	rows, err := h.Bookings.List(c.Request.Context(), me(c).ID)
	reply(c, rows, err)
}

func (h *Handler) showBooking(c *gin.Context) {
	b, err := h.Bookings.Get(c.Request.Context(), me(c).ID, param(c, "id"))
	reply(c, b, err)
}

func (h *Handler) listJournal(c *gin.Context) {
	rows, err := h.Journal.List(c.Request.Context(), me(c).ID)
	reply(c, rows, err)
}

func (h *Handler) createEntry(c *gin.Context) {
	var body struct {
		Title  string `json:"title" binding:"required"`
		Body   string `json:"body"`
		Public bool   `json:"public"`
	}
	if c.BindJSON(&body) != nil {
		return
	}
	e := &model.JournalEntry{UserID: me(c).ID, Title: body.Title, Body: body.Body, Public: body.Public}
	reply(c, e, h.Journal.Add(c.Request.Context(), e))
}

func (h *Handler) showEntry(c *gin.Context) {
	e, err := h.Journal.Get(c.Request.Context(), param(c, "id"))
	if err != nil || (!e.Public && e.UserID != me(c).ID) {
		c.AbortWithStatus(http.StatusNotFound)
		return
	}
	reply(c, e, nil)
}

func (h *Handler) listDocuments(c *gin.Context) {
	rows, err := h.Documents.List(c.Request.Context(), me(c).ID)
	reply(c, rows, err)
}

func (h *Handler) listDrafts(c *gin.Context) {
	reply(c, h.Drafts.List(me(c).ID), nil)
}

func (h *Handler) createDraft(c *gin.Context) {
	reply(c, h.Drafts.Add(me(c).ID, c.PostForm("text")), nil)
}

func (h *Handler) showDraft(c *gin.Context) {
	d, ok := h.Drafts.Get(c.Param("id"))
	if !ok || d.OwnerID != me(c).ID {
		c.AbortWithStatus(http.StatusNotFound)
		return
	}
	reply(c, d, nil)
}

func (h *Handler) showDestination(c *gin.Context) {
	d, err := h.Site.Destination(c.Request.Context(), param(c, "id"))
	reply(c, d, err)
}

func (h *Handler) featureDestination(c *gin.Context) {
	reply(c, nil, h.Site.Feature(c.Request.Context(), param(c, "id"), c.Query("on") != "false"))
}

func (h *Handler) listUsers(c *gin.Context) {
	users, err := h.Site.Accounts(c.Request.Context())
	reply(c, users, err)
}

func (h *Handler) suspendUser(c *gin.Context) {
	reply(c, nil, h.Site.Suspend(c.Request.Context(), param(c, "id")))
}

func (h *Handler) createDestination(c *gin.Context) {
	d, err := h.Site.AddDestination(c.Request.Context(), c.PostForm("name"), c.PostForm("country"))
	reply(c, d, err)
}

func (h *Handler) deleteDestination(c *gin.Context) {
	reply(c, nil, h.Site.RemoveDestination(c.Request.Context(), param(c, "id")))
}
