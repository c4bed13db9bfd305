package store

import (
	"github.com/golang-jwt/jwt/v5" // want `new-import: module "github.com/golang-jwt/jwt/v5" is a direct dependency`
)

type Claims = jwt.MapClaims
