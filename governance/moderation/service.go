// Package moderation takes complaints, carries out what moderators decide, and puts that before a jury on appeal.
//
// It knows who wrote anonymous content, in order to tell them and to let them appeal. No view, error or ledger entry
// that anyone else can read depends on who that is, or on whether they are still a member.
package moderation

import (
	"auditorium/audit/backends"
	"auditorium/audit/images"
	"auditorium/governance/proposals"
	"auditorium/internal/content"
	"auditorium/internal/database"
	"auditorium/internal/jobs"
	"auditorium/models"
	"auditorium/policies"
)

// Service moderates.
type Service struct {
	DB        *database.DB
	Jobs      *jobs.Queue
	Site      models.Site
	Policy    *policies.Policy
	Kinds     content.Kinds
	Images    *images.Service
	Backends  *backends.Registry
	Proposals *proposals.Service
}
