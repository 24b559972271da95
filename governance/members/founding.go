package members

import (
	"cmp"
	"context"
	"encoding/json"
	"strings"

	"auditorium/governance/ledger"
	"auditorium/internal/accounts"
	"auditorium/internal/database"
	"auditorium/internal/jobs"
	"auditorium/models"
	"auditorium/policies"
	"auditorium/policies/charter"
)

// SetUpPath is the page on which the founder sets the community up.
func SetUpPath(secret string) string { return "/set-up/" + secret }

// Founding describes a new community.
type Founding struct {
	Name      string          `json:"name"`
	Community string          `json:"community_handle" doc:"The community's name in the fediverse."`
	Purpose   string          `json:"purpose,omitempty" doc:"Who it is for; public."`
	Preset    charter.Preset  `json:"preset,omitempty" doc:"assembly (the default), stewards, consent, workshop or desk."`
	Charter   json.RawMessage `json:"charter,omitempty" doc:"A JSON merge patch of the preset's charter."`
	// Newcomer is the founder.
	Newcomer
}

// NewSetUpLink is a one-time link for the founder, which replaces any earlier one. It is empty once the instance is set up.
func (s *Service) NewSetUpLink(ctx context.Context) (string, error) {
	return database.Change(ctx, s.DB, func(tx *database.Tx) (string, error) {
		instance, err := database.Instance(tx)
		if err != nil || instance.SetUpAt != nil {
			return "", err
		}
		secret, hash := accounts.NewSecret()
		return s.Site.URL(SetUpPath(secret)), database.UpdateInstance(tx, "set_up_hash", hash)
	})
}

// CheckSetUpLink refuses a set-up link that is wrong, replaced or used.
func (s *Service) CheckSetUpLink(ctx context.Context, secret string) error {
	instance, err := database.Instance(s.DB.Read(ctx))
	if err == nil && instance.SetUpHash != accounts.HashSecret(secret) {
		return &models.Error{Kind: models.KindNotFound, Message: models.Msg("member.error.set_up_link")}
	}
	return err
}

// SetUp founds the community for whoever holds the set-up link.
func (s *Service) SetUp(ctx context.Context, secret string, founding Founding, kind models.LoginKind) (Welcome, error) {
	if err := s.CheckSetUpLink(ctx, secret); err != nil {
		return Welcome{}, err
	}
	var problems models.Problems
	founding.check(&problems)
	founder, lock, err := s.checkAndHash(ctx, &problems, founding.Newcomer)
	if err != nil {
		return Welcome{}, err
	}
	return s.found(ctx, founding, founder, lock, kind)
}

// Init founds the community for the operator. The founder gets an API token, and has no password yet.
func (s *Service) Init(ctx context.Context, founding Founding) (Welcome, error) {
	var problems models.Problems
	founding.check(&problems)
	founder := models.Member{Role: models.RoleMember, Handle: checkNewHandle(&problems, "founder", founding.Handle)}
	if err := problems.Err(); err != nil {
		return Welcome{}, err
	}
	return s.found(ctx, founding, founder, nil, models.LoginToken)
}

func (f *Founding) check(problems *models.Problems) {
	f.Name = problems.Required("name", f.Name, models.MaxTitle)
	f.Community = strings.ToLower(accounts.CheckCommunityHandle(problems, "community_handle", f.Community))
	f.Purpose = problems.Optional("purpose", f.Purpose, models.MaxText)
	if f.Preset != "" {
		models.OneOf(problems, "preset", f.Preset, charter.Presets())
	}
}

func (s *Service) found(ctx context.Context, founding Founding, founder models.Member, lock *accounts.Wrapping, kind models.LoginKind) (Welcome, error) {
	rules := founding.Preset.Charter(founding.Name)
	rules.About.Purpose = cmp.Or(founding.Purpose, rules.About.Purpose)
	if founding.Charter != nil {
		var err error
		if rules, err = rules.Amend(founding.Charter); err != nil {
			return Welcome{}, err
		}
	}
	return database.Change(ctx, s.DB, func(tx *database.Tx) (Welcome, error) {
		if err := openInstance(tx, founding.Community, rules); err != nil {
			return Welcome{}, err
		}
		founder.ModeratorUntil = new(tx.Now.Add(rules.Moderation.Term.Std()))
		founder, err := enrol(tx, rules, founder)
		if err != nil {
			return Welcome{}, err
		}
		details, err := ledger.CharterDetails(tx, 1)
		if err != nil {
			return Welcome{}, err
		}
		if err := ledger.Append(tx, models.EntryFounded, founder.ID, "", details); err != nil {
			return Welcome{}, err
		}
		return issueFirstLogin(tx, rules, founder, lock, kind)
	})
}

func openInstance(tx *database.Tx, handle string, rules charter.Charter) error {
	instance, err := database.Instance(tx)
	if err != nil {
		return err
	}
	if instance.SetUpAt != nil {
		return models.Conflict(models.Msg("member.error.already_set_up"))
	}
	for column, value := range map[string]any{"handle": handle, "set_up_hash": "", "set_up_at": tx.Now} {
		if err := database.UpdateInstance(tx, column, value); err != nil {
			return err
		}
	}
	if err := policies.Adopt(tx, 1, rules, ""); err != nil {
		return err
	}
	return jobs.OutdateCaches(tx)
}
