package config

import (
	"fmt"
	"net"
	"net/url"
	"strings"

	"auditorium/models"
)

// Server is how an instance is reached.
type Server struct {
	Addr      string `help:"Address to listen on." default:"127.0.0.1:8080"`
	URL       string `help:"Public address, such as https://audit.example.org. Defaults to the address listened on." name:"url"`
	RateLimit bool   `help:"Limit how fast one client can send requests." default:"true"`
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
	parsed, err := url.Parse(strings.TrimRight(s.URL, "/"))
	if err != nil || parsed.Scheme != "http" && parsed.Scheme != "https" || parsed.Hostname() == "" ||
		parsed.Path != "" || parsed.RawQuery != "" || parsed.Fragment != "" || parsed.User != nil {
		return "", fmt.Errorf("--url must be a scheme and a host with no path, such as https://audit.example.org, not %q", s.URL)
	}
	defaultPort := map[string]string{"http": ":80", "https": ":443"}[parsed.Scheme]
	return models.Site(parsed.Scheme + "://" + strings.TrimSuffix(strings.ToLower(parsed.Host), defaultPort)), nil
}
