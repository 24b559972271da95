// Package charters shows the community's charter.
package charters

import (
	"context"

	"auditorium/internal/database"
	"auditorium/models"
	"auditorium/policies"
	"auditorium/policies/charter"
)

// Service reads the charter. It is public, so that people can read the rules before they join.
type Service struct {
	DB     *database.DB
	Policy *policies.Policy
}

// Version is one version of the charter.
type Version struct {
	Version int `json:"version"`
	charter.Charter
}

// Current is the charter in force.
func (s *Service) Current(ctx context.Context, actor models.Actor) (Version, error) {
	rules, err := s.Policy.For(s.DB.Read(ctx), actor)
	if err != nil {
		return Version{}, err
	}
	return Version{Version: rules.Version, Charter: rules.Charter}, nil
}
