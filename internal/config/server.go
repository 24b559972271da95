package config

import (
	"fmt"
	"net"
	"net/url"
	"strings"

	"auditorium/internal/edge"
	"auditorium/models"
)

// Address is where an instance is found.
type Address struct {
	URL string `help:"Public address, such as https://audit.example.org. Defaults to the address listened on." name:"url"`
}

// Server is how an instance is reached.
type Server struct {
	Addr string `help:"Address to listen on." default:"127.0.0.1:8080"`
	Address
	RateLimit bool `help:"Limit how fast one client can send requests." default:"true"`

	AutoHTTPS    bool           `name:"auto-https" help:"Get a certificate for --url from Let's Encrypt, accepting its terms. Port 443 must reach --addr."`
	TrustedProxy []edge.Network `help:"Addresses or networks of the proxies whose X-Forwarded-For is believed, such as 127.0.0.1." placeholder:"CIDR"`
	MetricsAddr  string         `help:"Serve Prometheus metrics on this separate address." placeholder:"ADDR"`
}

// Site is the public address of a server that is listening on the given one.
func (s Server) Site(listening net.Addr) (models.Site, error) {
	if s.URL == "" {
		host, _, _ := net.SplitHostPort(s.Addr)
		_, port, err := net.SplitHostPort(listening.String())
		if host == "" || net.ParseIP(host).IsUnspecified() {
			host = "localhost"
		}
		return models.Site("http://" + net.JoinHostPort(host, port)), err
	}
	return s.Given()
}

// Given is the address in its one spelling, or empty if none was given.
func (a Address) Given() (models.Site, error) {
	if a.URL == "" {
		return "", nil
	}
	parsed, err := url.Parse(strings.TrimRight(a.URL, "/"))
	if err != nil || parsed.Scheme != "http" && parsed.Scheme != "https" || parsed.Hostname() == "" ||
		parsed.Path != "" || parsed.RawQuery != "" || parsed.Fragment != "" || parsed.User != nil {
		return "", fmt.Errorf("--url must be a scheme and a host with no path, such as https://audit.example.org, not %q", a.URL)
	}
	defaultPort := map[string]string{"http": ":80", "https": ":443"}[parsed.Scheme]
	return models.Site(parsed.Scheme + "://" + strings.TrimSuffix(strings.ToLower(parsed.Host), defaultPort)), nil
}
