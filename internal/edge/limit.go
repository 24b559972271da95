package edge

import (
	"net/http"
	"net/netip"

	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/labstack/echo/v4"
	"golang.org/x/time/rate"

	"auditorium/internal/i18n"
	"auditorium/models"
)

// The allowance of one address is sized for a class that works behind it all at once.
const (
	requestsPerSecond = 100
	burst             = 2000

	rememberedClients = 20_000
	ipv6Network       = 64 // One household can use any address in it.
)

// RateLimit refuses a client that sends more than its allowance. Each process counts for itself.
func RateLimit(proxies Proxies) echo.MiddlewareFunc {
	allowances, _ := lru.New[netip.Prefix, *rate.Limiter](rememberedClients) // It fails only for a size of none.
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			client, _ := proxies.Client(c.Request())
			network, _ := client.Prefix(min(client.BitLen(), ipv6Network))
			allowance, known := allowances.Get(network)
			if !known {
				allowance = rate.NewLimiter(requestsPerSecond, burst)
				allowances.Add(network, allowance)
			}
			if allowance.Allow() {
				return next(c)
			}
			c.Response().Header().Set("Retry-After", "1")
			c.Response().Header().Set("Content-Type", "application/problem+json")
			return c.JSON(http.StatusTooManyRequests, struct {
				Title  string `json:"title"`
				Status int    `json:"status"`
				Detail string `json:"detail"`
			}{http.StatusText(http.StatusTooManyRequests), http.StatusTooManyRequests, i18n.English().Print(models.Msg("error.slow_down"))})
		}
	}
}
