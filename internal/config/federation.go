package config

import "crypto/x509"

// Federation is how an instance deals with its peers.
type Federation struct {
	AllowPrivatePeers bool `help:"Permit http and loopback peers, for trials."`
	// PeerAuthorities replaces the system's certificate authorities, for tests. An operator sets SSL_CERT_FILE.
	PeerAuthorities *x509.CertPool `kong:"-"`
}
