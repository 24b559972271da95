package edge

import (
	"context"
	"math"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"
	"github.com/labstack/echo/v4"
	"golang.org/x/sync/singleflight"
)

const (
	cacheBytes = 16 << 20
	// cacheLife keeps phrases such as "3 hours ago" true.
	cacheLife = time.Minute
)

// Cache keeps what visitors are shown. It asks for the version on every request, so it never shows what has been taken back.
type Cache struct {
	version func(context.Context) (int64, error)
	now     func() time.Time
	filling singleflight.Group

	mu      sync.Mutex
	current int64
	answers *simplelru.LRU[string, *answer]
	bytes   int
}

// NewCache returns a cache that is emptied whenever version rises.
func NewCache(version func(context.Context) (int64, error), now func() time.Time) *Cache {
	c := &Cache{version: version, now: now}
	c.answers, _ = simplelru.NewLRU(math.MaxInt, func(key string, a *answer) { c.bytes -= len(key) + a.size() }) // The size is a valid one.
	return c
}

// Serve is middleware for routes whose answer to a visitor changes only with the version.
func (c *Cache) Serve(next echo.HandlerFunc) echo.HandlerFunc {
	return func(e echo.Context) error {
		request := e.Request()
		if !shareable(request) {
			return next(e)
		}
		version, err := c.version(request.Context())
		if err != nil {
			return next(e) // The route knows how to explain an outage.
		}
		key := strings.Join([]string{request.RequestURI, fields(request, "Accept"), fields(request, "Accept-Language")}, "\n")
		found := c.find(key, version)
		if found == nil {
			// When thousands of servers ask at once, one renders and the rest wait for it.
			mine := false
			filled, _, _ := c.filling.Do(strconv.FormatInt(version, 10)+key, func() (any, error) {
				mine = true
				return c.keep(key, version, record(e, next, c.now())), nil
			})
			if found = filled.(*answer); !mine && !found.shareable {
				return next(e)
			}
		}
		return found.send(e)
	}
}

// shareable is true of a request that says nothing about who sends it.
func shareable(r *http.Request) bool {
	byDateAlone := r.Header["If-Modified-Since"] != nil && r.Header["If-None-Match"] == nil
	return r.Method == http.MethodGet && r.Header["Cookie"] == nil && r.Header["Authorization"] == nil && r.Header["Range"] == nil && !byDateAlone
}

func fields(r *http.Request, name string) string { return strings.Join(r.Header[name], ",") }

func (c *Cache) find(key string, version int64) *answer {
	c.mu.Lock()
	defer c.mu.Unlock()
	if version != c.current {
		c.answers.Purge()
		c.current = version
	}
	if found, ok := c.answers.Get(key); ok && c.now().Sub(found.made) < cacheLife {
		return found
	}
	return nil
}

func (c *Cache) keep(key string, version int64, a *answer) *answer {
	c.mu.Lock()
	defer c.mu.Unlock()
	if size := len(key) + a.size(); a.shareable && version == c.current && size < cacheBytes/4 {
		c.answers.Remove(key)
		c.answers.Add(key, a)
		for c.bytes += size; c.bytes > cacheBytes; {
			c.answers.RemoveOldest()
		}
	}
	return a
}
