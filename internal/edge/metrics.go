package edge

import (
	"context"
	"math"
	"net/http"
	"net/http/pprof"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/labstack/echo/v4"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"auditorium/internal/database"
)

// Metrics counts for Prometheus. Its labels are route patterns, never addresses, so they name no record and no person.
type Metrics struct {
	registry *prometheus.Registry
	requests *prometheus.HistogramVec
	queries  *prometheus.CounterVec
}

// NewMetrics starts with the process's own figures.
func NewMetrics() *Metrics {
	m := &Metrics{
		registry: prometheus.NewRegistry(),
		requests: prometheus.NewHistogramVec(prometheus.HistogramOpts{
			Name: "auditorium_request_seconds", Help: "Time taken to answer a request.", Buckets: []float64{.005, .025, .1, .5, 2.5, 10},
		}, []string{"route", "status"}),
		queries: prometheus.NewCounterVec(prometheus.CounterOpts{
			Name: "auditorium_request_queries_total", Help: "Queries that requests made to read.",
		}, []string{"route"}),
	}
	m.registry.MustRegister(m.requests, m.queries, collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	return m
}

// Gauge adds a count that is read at each scrape. One that cannot be read is NaN.
func (m *Metrics) Gauge(name, help string, count func(context.Context) (int, error)) {
	m.registry.MustRegister(prometheus.NewGaugeFunc(prometheus.GaugeOpts{Name: name, Help: help}, func() float64 {
		ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second)
		defer cancel()
		n, err := count(ctx)
		if err != nil {
			return math.NaN()
		}
		return float64(n)
	}))
}

// Measure times each request, and counts its queries.
func (m *Metrics) Measure(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		start := time.Now()
		var queries atomic.Int64
		c.SetRequest(c.Request().WithContext(database.CountQueries(c.Request().Context(), &queries)))
		if err := next(c); err != nil {
			c.Error(err) // Now, so that its status is known.
		}
		m.queries.WithLabelValues(c.Path()).Add(float64(queries.Load()))
		m.requests.WithLabelValues(c.Path(), strconv.Itoa(c.Response().Status)).Observe(time.Since(start).Seconds())
		return nil
	}
}

// Handler serves the figures, and profiles, which name functions and hold no data.
func (m *Metrics) Handler() http.Handler {
	routes := http.NewServeMux()
	routes.Handle("GET /metrics", promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{}))
	routes.HandleFunc("GET /debug/pprof/profile", pprof.Profile)
	routes.Handle("GET /debug/pprof/heap", pprof.Handler("heap"))
	return routes
}
