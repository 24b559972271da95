// Package outbound makes the HTTP clients through which every request leaves the instance.
//
// A client checks the address of each connection as it is dialled, so neither a redirect nor a name that
// changes its answer can lead it somewhere else. It ignores proxy variables, which would bypass that check.
package outbound

import (
	"cmp"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"syscall"
	"time"
)

// MaxRedirects is how many redirects one request may follow.
const MaxRedirects = 3

// ErrTooManyRedirects ends a request that has followed MaxRedirects.
var ErrTooManyRedirects = errors.New("too many redirects")

// Options adjusts a client. The zero value is the strictest.
type Options struct {
	// AllowPrivate lets a Peers client use http, loopback and private networks.
	AllowPrivate bool
	// RootCAs replaces the system's certificate authorities.
	RootCAs *x509.CertPool
	// UserAgent is sent unless a request has its own.
	UserAgent string
	// Timeout bounds a whole request, reading the body included.
	Timeout time.Duration
	// MaxBody bounds a response after decompression. Reading past it fails with ErrTooLarge.
	MaxBody int64
}

// Peers is a client for addresses that strangers and members choose: other servers and webhooks.
// By default a request has 15 seconds and 1 MiB. Only GET and HEAD follow redirects.
func Peers(o Options) *http.Client {
	o.Timeout, o.MaxBody = cmp.Or(o.Timeout, 15*time.Second), cmp.Or(o.MaxBody, 1<<20)
	reach := PublicOnly
	if o.AllowPrivate {
		reach = AlsoPrivate
	}
	return newClient(reach, o, func(_, first *http.Request) bool {
		return first.Method == http.MethodGet || first.Method == http.MethodHead
	})
}

// Backends is a client for services that the operator sets, such as models, which may be on a private network.
// By default a request has 10 minutes and 128 MiB. Redirects stay within the origin, so that keys do too.
func Backends(o Options) *http.Client {
	o.Timeout, o.MaxBody = cmp.Or(o.Timeout, 10*time.Minute), cmp.Or(o.MaxBody, 128<<20)
	return newClient(AlsoPrivate, o, func(next, first *http.Request) bool {
		return next.URL.Scheme == first.URL.Scheme && next.URL.Host == first.URL.Host
	})
}

func newClient(reach Reach, o Options, follows func(next, first *http.Request) bool) *http.Client {
	dialer := &net.Dialer{Timeout: 10 * time.Second, Control: func(_, address string, _ syscall.RawConn) error {
		target, err := netip.ParseAddrPort(address)
		if err != nil {
			return fmt.Errorf("%w: %w", ErrRefused, err)
		}
		return reach.CheckAddress(target.Addr())
	}}
	return &http.Client{
		Timeout: o.Timeout,
		CheckRedirect: func(next *http.Request, via []*http.Request) error {
			if !follows(next, via[0]) {
				return http.ErrUseLastResponse
			}
			if len(via) > MaxRedirects {
				return ErrTooManyRedirects
			}
			return nil
		},
		Transport: &guard{reach: reach, userAgent: cmp.Or(o.UserAgent, "Auditorium"), maxBody: o.MaxBody, Transport: &http.Transport{
			DialContext:            dialer.DialContext,
			TLSClientConfig:        &tls.Config{RootCAs: o.RootCAs, MinVersion: tls.VersionTLS12},
			TLSHandshakeTimeout:    10 * time.Second,
			ForceAttemptHTTP2:      true,
			MaxIdleConns:           256,
			MaxIdleConnsPerHost:    4,
			IdleConnTimeout:        30 * time.Second,
			MaxResponseHeaderBytes: 64 << 10,
		}},
	}
}
