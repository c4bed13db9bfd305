// Package session resolves API keys to users.
package session

import (
	"context"
	"crypto/sha256"
	"fmt"
	"net/http"
	"slices"

	"github.com/gin-gonic/gin"
	"gorm.io/gorm"

	"example.com/libraries/toolaccess/gorm/internal/model"
)

type userKey struct{}

// User returns the signed-in user. It is only valid behind APIKey.
func User(ctx context.Context) *model.User {
	return ctx.Value(userKey{}).(*model.User)
}

func APIKey(db *gorm.DB) gin.HandlerFunc {
	return func(c *gin.Context) {
		key := c.GetHeader("X-API-Key")
		if key == "" {
			c.AbortWithStatus(http.StatusUnauthorized)
			return
		}
		ctx := c.Request.Context()
		var u model.User
		err := db.WithContext(ctx).Where("api_key_hash = ?", fmt.Sprintf("%x", sha256.Sum256([]byte(key)))).First(&u).Error
		if err != nil || u.Suspended {
			c.AbortWithStatus(http.StatusUnauthorized)
			return
		}
		c.Request = c.Request.WithContext(context.WithValue(ctx, userKey{}, &u))
		c.Next()
	}
}

func RequireRole(roles ...string) gin.HandlerFunc {
	return func(c *gin.Context) {
		if !slices.Contains(roles, User(c.Request.Context()).Role) {
			c.AbortWithStatus(http.StatusForbidden)
			return
		}
		c.Next()
	}
}
