package models

import "context"

// Role is what someone is to the community.
type Role string

// The roles. A moderator is also a member.
const (
	RoleVisitor      Role = "visitor"
	RolePractitioner Role = "practitioner"
	RoleMember       Role = "member"
	RoleModerator    Role = "moderator"
)

// Actor is whoever is asking, as read with their login at the start of a request. The zero Actor is a visitor.
type Actor struct {
	ID     ID
	Handle string
	Role   Role
	// Language is the one that they chose, if they did.
	Language string
	// Login is the sign-in or token that the request came with, and Scope is what that may be used for.
	Login ID
	Scope TokenScope
	// Lock is what their lock means for this request. It is empty when it was not read.
	Lock LockState

	Established bool
	Suspended   bool
	// AnonymousBarred is a sanction through anonymous content. Only the member is ever told of it.
	AnonymousBarred bool
	// CharterVersion is the version in force when the request began; zero when it was not read.
	CharterVersion int
}

// SignedIn reports whether the actor has an account. A removed member has one, with a visitor's role.
func (a Actor) SignedIn() bool { return a.ID != "" }

// IsMember is true of members and moderators.
func (a Actor) IsMember() bool { return a.Role == RoleMember || a.Role == RoleModerator }

// IsModerator is true of a moderator whose term is running and who is not suspended.
func (a Actor) IsModerator() bool { return a.Role == RoleModerator }

// HasLessThan reports whether the actor has lost a right since they were the earlier one.
func (a Actor) HasLessThan(was Actor) bool {
	return a.Role == RoleVisitor && was.Role != RoleVisitor || was.IsModerator() && !a.IsModerator() ||
		a.Suspended && !was.Suspended || a.AnonymousBarred && !was.AnonymousBarred
}

type actorKey struct{}

// WithActor says for whom the work is done. Every write under the context first checks that they have lost no right since.
func WithActor(ctx context.Context, actor Actor) context.Context {
	return context.WithValue(ctx, actorKey{}, actor)
}

// WithoutActor is for tidying up that must happen whatever has become of the actor.
func WithoutActor(ctx context.Context) context.Context { return WithActor(ctx, Actor{}) }

// ActorOf is the actor given to WithActor, or a visitor.
func ActorOf(ctx context.Context) Actor {
	actor, _ := ctx.Value(actorKey{}).(Actor)
	return actor
}

// Frame is what surrounds every page.
type Frame struct {
	SetUp     bool
	Community string
	// Desk says that the instance is an AI team's, where nobody files reports.
	Desk   bool
	Unread int
}
