package health

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"auditorium/internal/database"
	"auditorium/internal/edge"
	"auditorium/internal/lists"
	"auditorium/models"
)

// MirrorPath is where an instance tells its own doctor how a request arrived.
const MirrorPath = "/healthz/mirror"

// maxSkew is well inside the five minutes that peers give a signature.
const maxSkew = time.Minute

// reflection is how a request looked to the process that answered it.
type reflection struct {
	Host string `json:"host"`
	// Proxied is true when the request did not come straight from its sender, and Forwarded when the sender is known all the same.
	Proxied   bool      `json:"proxied"`
	Forwarded bool      `json:"forwarded"`
	Time      time.Time `json:"time"`
}

// Mirror answers a request that carries the instance's key, which only those who can read its database have.
func (s *Service) Mirror(proxies edge.Proxies) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		key, err := s.mirrorKey(r.Context())
		if err != nil || !hmac.Equal([]byte(key), []byte(r.Header.Get("X-Mirror-Key"))) {
			http.NotFound(w, r)
			return
		}
		_, forwarded := proxies.Client(r)
		// A proxy ends TLS, and over plain HTTP it replaces the Connection header.
		direct := r.TLS != nil || strings.Contains(r.Header.Get("Connection"), hopMark)
		proxied := !direct || r.Header.Get("X-Forwarded-For") != ""
		w.Header().Set("Cache-Control", "no-store")
		_ = json.NewEncoder(w).Encode(reflection{Host: r.Host, Proxied: proxied, Forwarded: forwarded, Time: time.Now()})
	}
}

const hopMark = "X-Mirror-Hop"

func (s *Service) mirrorKey(ctx context.Context) (string, error) {
	instance, err := database.Instance(s.DB.Read(ctx))
	mac := hmac.New(sha256.New, append(instance.LedgerSeed, instance.SetUpHash...))
	mac.Write([]byte(MirrorPath))
	return hex.EncodeToString(mac.Sum(nil)), err
}

// address calls the instance at its public address, as a peer would.
func (s *Service) address(ctx context.Context) []Result {
	seen, dated, err := s.reflect(ctx)
	if err != nil {
		return []Result{{
			Name: models.Msg("health.url"), Verdict: Failed, Detail: models.Msg("health.url.unreachable", "url", string(s.Site), "cause", err.Error()),
		}, s.clock(ctx)}
	}
	url := Result{Name: models.Msg("health.url"), Verdict: OK, Detail: models.Msg("health.url.ok", "url", string(s.Site))}
	if _, host, _ := strings.Cut(string(s.Site), "://"); !strings.EqualFold(seen.Host, host) {
		url.Verdict, url.Detail = Failed, models.Msg("health.url.host", "seen", seen.Host, "host", host)
	}
	proxy := Result{Name: models.Msg("health.proxy"), Verdict: OK, Detail: models.Msg("health.proxy.none")}
	if seen.Forwarded {
		proxy.Detail = models.Msg("health.proxy.ok")
	} else if seen.Proxied {
		proxy.Verdict, proxy.Detail = Failed, models.Msg("health.proxy.hides")
	}
	return []Result{url, proxy, s.clock(ctx, seen.Time, dated)}
}

func (s *Service) reflect(ctx context.Context) (seen reflection, dated time.Time, err error) {
	key, err := s.mirrorKey(ctx)
	if err != nil {
		return seen, dated, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, s.Site.URL(MirrorPath), nil)
	if err != nil {
		return seen, dated, err
	}
	request.Header.Set("X-Mirror-Key", key)
	if strings.HasPrefix(string(s.Site), "http:") { // HTTP/2 has no such header.
		request.Header.Set("Connection", hopMark)
	}
	response, err := s.Client.Do(request)
	if err != nil {
		return seen, dated, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK || json.NewDecoder(response.Body).Decode(&seen) != nil {
		return seen, dated, fmt.Errorf("something else answers there, with status %d", response.StatusCode)
	}
	if dated, err = http.ParseTime(response.Header.Get("Date")); err != nil {
		dated = seen.Time
	}
	return seen, dated, nil
}

// peersSkew asks the servers that were delivered to last. Their middle answer counts, as any one of them may be wrong itself.
func (s *Service) peersSkew(ctx context.Context) time.Duration {
	origins, _ := database.Column[string](s.DB.Read(ctx).Table("peers").Where("delivered_at IS NOT NULL").Order("delivered_at DESC").Limit(3), "origin")
	var skews []time.Duration
	for _, origin := range origins {
		request, err := http.NewRequestWithContext(ctx, http.MethodHead, origin+"/.well-known/nodeinfo", nil)
		if err != nil {
			continue
		}
		if response, err := s.Peers.Do(request); err == nil {
			_ = response.Body.Close()
			if dated, err := http.ParseTime(response.Header.Get("Date")); err == nil {
				skews = append(skews, time.Until(dated))
			}
		}
	}
	if len(skews) == 0 {
		return 0
	}
	slices.Sort(skews)
	return skews[len(skews)/2]
}

// clock compares this machine's time with the times that it has just heard, its peers' and the database server's.
func (s *Service) clock(ctx context.Context, heard ...time.Time) Result {
	name := models.Msg("health.clock")
	asked := time.Now()
	skews := append(lists.Map(heard, func(t time.Time) time.Duration { return t.Sub(asked) }), s.peersSkew(ctx))
	if s.DB.Dialect == database.Postgres {
		var now time.Time
		if err := s.DB.Read(ctx).Raw("SELECT now()").Scan(&now).Error; err != nil {
			return Judge(name, err, models.Message{})
		}
		skews = append(skews, time.Until(now))
	}
	for _, skew := range skews {
		if skew = skew.Abs(); skew > maxSkew {
			return Result{Name: name, Verdict: Failed, Detail: models.Msg("health.clock.skewed").Count(int(skew.Round(time.Minute).Minutes()))}
		}
	}
	return Result{Name: name, Verdict: OK, Detail: models.Msg("health.clock.ok")}
}
