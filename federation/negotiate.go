package federation

import (
	"mime"
	"net/http"
	"strconv"
	"strings"

	"github.com/labstack/echo/v4"

	"auditorium/federation/vocab"
)

// orPage sends a browser from a document's address to the page that shows the same thing.
func orPage(document echo.HandlerFunc, path func(echo.Context) (string, error)) echo.HandlerFunc {
	return func(c echo.Context) error {
		if forPage, forDocument := preferences(c); forPage <= forDocument {
			return document(c)
		}
		to, err := path(c)
		if err != nil {
			return err
		}
		return c.Redirect(http.StatusSeeOther, to)
	}
}

// orDocument answers a server that asks for one of the given pages with its document.
func orDocument(documents map[string]echo.HandlerFunc) echo.MiddlewareFunc {
	return func(page echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			document, method := documents[c.Path()], c.Request().Method
			if document == nil || method != http.MethodGet && method != http.MethodHead {
				return page(c)
			}
			if forPage, forDocument := preferences(c); forDocument > forPage {
				return document(c)
			}
			return page(c)
		}
	}
}

// preferences weighs HTML against ActivityPub, and marks the answer as depending on that.
func preferences(c echo.Context) (forPage, forDocument float64) {
	c.Response().Header().Add("Vary", "Accept")
	accept := strings.Join(c.Request().Header.Values("Accept"), ",")
	return quality(accept, "text/html"), max(quality(accept, vocab.ContentType), quality(accept, "application/ld+json"))
}

// quality is the q value of the most specific range that covers a media type (RFC 9110).
// Between equal values, a type that is named beats one that a wildcard covers.
func quality(accept, mediaType string) float64 {
	family, _, _ := strings.Cut(mediaType, "/")
	specificity := map[string]int{"*/*": 1, family + "/*": 2, mediaType: 3}
	best, value := 0, 0.0
	for entry := range strings.SplitSeq(accept, ",") {
		name, params, _ := mime.ParseMediaType(entry) // It names the type even if a parameter is malformed.
		if specificity[name] <= best {
			continue
		}
		best, value = specificity[name], 1
		if q, err := strconv.ParseFloat(params["q"], 64); err == nil {
			value = q
		}
	}
	const tieBreak = 1e-5 // Less than a q value's three decimals can express.
	return value * (1 + tieBreak*float64(best))
}
