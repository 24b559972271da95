package accounts

import (
	"cmp"
	"context"
	"time"

	"auditorium/internal/database"
	"auditorium/models"
)

// Login is one of a member's own sign-ins or tokens.
type Login struct {
	ID        models.ID         `json:"id"`
	Kind      models.LoginKind  `json:"kind"`
	Scope     models.TokenScope `json:"scope"`
	Name      string            `json:"name,omitempty"`
	Current   bool              `json:"current" doc:"This request came with it."`
	CreatedAt time.Time         `json:"created_at"`
	ExpiresAt *time.Time        `json:"expires_at,omitempty"`
	Token     string            `json:"token,omitempty" doc:"Given once, when the token is made."`
}

// TokenRequest asks for an API token.
type TokenRequest struct {
	Name  string            `json:"name" doc:"What it is for."`
	Scope models.TokenScope `json:"scope,omitempty" doc:"full (the default), read, gateway or extension."`

	CurrentPassword string `json:"current_password,omitempty" doc:"Needed once the account has a password."`
}

// CreateToken makes an API token. Its secret is in the answer and nowhere else.
func (s *Service) CreateToken(ctx context.Context, actor models.Actor, request TokenRequest) (Login, error) {
	if !actor.SignedIn() {
		return Login{}, models.Unauthenticated()
	}
	var problems models.Problems
	token := models.Login{
		MemberID: actor.ID, Kind: models.LoginToken, Scope: cmp.Or(request.Scope, models.ScopeFull),
		Name: problems.Required("name", request.Name, models.MaxTitle),
	}
	models.OneOf(&problems, "scope", token.Scope, models.TokenScopes())
	if err := problems.Err(); err != nil {
		return Login{}, err
	}
	proof, err := s.prove(ctx, actor, request.CurrentPassword)
	if err != nil {
		return Login{}, err
	}
	return database.Change(ctx, s.db, func(tx *database.Tx) (Login, error) {
		token, secret, err := issue(tx, token, proof.key)
		view := viewLogin(actor, token)
		view.Token = secret
		return view, err
	})
}

// Logins lists the actor's sign-ins and tokens, newest first.
func (s *Service) Logins(ctx context.Context, actor models.Actor, paging models.Paging) (models.Page[Login], error) {
	if !actor.SignedIn() {
		return models.Page[Login]{}, models.Unauthenticated()
	}
	tx := s.db.Read(ctx)
	query := tx.Where("member_id = ? AND (expires_at IS NULL OR expires_at > ?)", actor.ID, tx.Now)
	order := database.Order[models.Login]{Table: "logins", Key: func(l models.Login) (time.Time, models.ID) { return l.CreatedAt, l.ID }}
	return database.List(query, order, paging, database.Each(func(l models.Login) Login { return viewLogin(actor, l) }))
}

// RevokeLogin ends one of the actor's sign-ins or tokens.
func (s *Service) RevokeLogin(ctx context.Context, actor models.Actor, id models.ID) error {
	if !actor.SignedIn() {
		return models.Unauthenticated()
	}
	return s.db.Write(ctx, func(tx *database.Tx) error {
		return database.Affected(tx.Where("id = ? AND member_id = ?", id, actor.ID).Delete(&models.Login{}))
	})
}

func viewLogin(actor models.Actor, login models.Login) Login {
	return Login{
		ID: login.ID, Kind: login.Kind, Scope: login.Scope, Name: login.Name,
		Current: login.ID == actor.Login, CreatedAt: login.CreatedAt, ExpiresAt: login.ExpiresAt,
	}
}
