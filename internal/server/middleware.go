package server

import (
	"context"
	"crypto/rand"
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"
	"github.com/labstack/echo/v4/middleware"

	"lowdim/internal/session"
	"lowdim/web/static"
)

const (
	pagePolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
		"form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
	// chartPolicy lets an SVG chart that is opened by itself have its inline styles and its raster layer.
	chartPolicy = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"
)

// secure sets the headers that protect every reply, and refuses changes that another site asks for. It comes
// before identify: such a request arrives without the visitor's cookie, and a new one would replace it.
func secure(next echo.HandlerFunc) echo.HandlerFunc {
	protection := http.NewCrossOriginProtection()
	return func(c echo.Context) error {
		header := c.Response().Header()
		header.Set(echo.HeaderContentSecurityPolicy, pagePolicy)
		header.Set(echo.HeaderXContentTypeOptions, "nosniff")
		header.Set(echo.HeaderReferrerPolicy, "same-origin") // the address of a share is its secret
		header.Set("X-Robots-Tag", "noindex")
		header.Set(echo.HeaderCacheControl, "no-store")
		if protection.Check(c.Request()) != nil {
			return echo.NewHTTPError(http.StatusForbidden, "This request came from another site, so it was refused.")
		}
		return next(c)
	}
}

func cacheForGood(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		c.Response().Header().Set(echo.HeaderCacheControl, "public, max-age=31536000, immutable")
		return next(c)
	}
}

// compress leaves alone what is already compressed, and the streams, which must not wait in a buffer.
func compress() echo.MiddlewareFunc {
	return middleware.GzipWithConfig(middleware.GzipConfig{Level: 1, MinLength: 1024, Skipper: func(c echo.Context) bool {
		path := c.Request().URL.Path
		return strings.HasSuffix(path, ".png") || strings.HasSuffix(path, "/events")
	}})
}

const (
	cookieName = "lowdim_visitor"
	// cookieAge is the 400 days, in seconds, beyond which browsers keep no cookie.
	cookieAge = 400 * 24 * 60 * 60
)

// visit is who is asking, and by what address they know this server.
type visit struct {
	session.Session
	origin string
}

type visitKey struct{}

func visitOf(ctx context.Context) visit { return ctx.Value(visitKey{}).(visit) }

// identify gives each request its visit, and each new visitor a secret. Opening a page renews the cookie.
func (s *Server) identify(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		request := c.Request()
		if strings.HasPrefix(request.URL.Path, static.Prefix) { // shared caches may keep these, so they carry no cookie
			return next(c)
		}
		secret, known := rand.Text(), false
		if cookie, err := request.Cookie(cookieName); err == nil && len(cookie.Value) == len(secret) {
			secret, known = cookie.Value, true
		}
		if !known || strings.HasPrefix(request.Header.Get(echo.HeaderAccept), echo.MIMETextHTML) {
			c.SetCookie(&http.Cookie{
				Name: cookieName, Value: secret, Path: "/", MaxAge: cookieAge,
				HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: c.Scheme() == "https",
			})
		}
		v := visit{s.sessions.For(secret), c.Scheme() + "://" + request.Host}
		c.SetRequest(request.WithContext(context.WithValue(request.Context(), visitKey{}, v)))
		return next(c)
	}
}
