package config

// Federation is how an instance deals with its peers.
type Federation struct {
	AllowPrivatePeers bool `help:"Permit http and loopback peers, for trials."`
}
