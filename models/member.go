package models

import "time"

// MemberState says whether an account still belongs to the community.
type MemberState string

// The states of an account.
const (
	MemberActive MemberState = "active"
	// MemberApplied waits for a vote on their application, and has a visitor's role until then.
	MemberApplied MemberState = "applied"
	// MemberRemoved can still sign in, to export and to erase.
	MemberRemoved MemberState = "removed"
	// MemberErased is an id with nothing attached, kept because the ledger names it.
	MemberErased MemberState = "erased"
)

// Member is an account: a member's, or a practitioner's.
type Member struct {
	ID     ID
	Handle string
	// HandleKey is the handle in lower case, and is unique.
	HandleKey string
	// HandleLook is the same for handles that look alike. Accounts from before it was checked may share one.
	HandleLook   string
	PasswordHash string
	// Role is RoleMember or RolePractitioner. A moderator is a member with a running term.
	Role           Role
	State          MemberState
	ModeratorUntil *time.Time
	Suspended      bool
	// AnonymousBars counts the sanctions in force through anonymous content.
	AnonymousBars int
	JoinedAt      time.Time
	// EstablishedAt may lie in the future. Once it has passed it never changes.
	EstablishedAt time.Time
	// ActiveOn is only a day, so that it cannot be matched with the time of an anonymous post.
	ActiveOn time.Time
	// Uninvited accounts signed up or applied, and count towards the cap on strangers.
	Uninvited bool

	// Language is a BCP 47 tag, or empty to follow the browser.
	Language string
	// The guides on the home page that the member has put away.
	WelcomeDismissed, ChecklistDismissed bool
}

// What an applicant is told.
const (
	NoticeAdmitted    NoticeKind = "admission.admitted"
	NoticeNotAdmitted NoticeKind = "admission.declined"
)

// MemberPath is a member's page.
func MemberPath(id ID) string { return "/members/" + string(id) }

// Actor is what the account may act as at the given time.
func (m Member) Actor(now time.Time) Actor {
	actor := Actor{ID: m.ID, Handle: m.Handle, Role: m.Role, Language: m.Language, Suspended: m.Suspended, AnonymousBarred: m.AnonymousBars > 0}
	if m.State != MemberActive {
		actor.Role = RoleVisitor
	}
	if actor.Role != RoleMember {
		return actor
	}
	actor.Established = !m.EstablishedAt.After(now)
	if m.ModeratorUntil != nil && m.ModeratorUntil.After(now) && !m.Suspended {
		actor.Role = RoleModerator
	}
	return actor
}

// Invitation admits up to MaxUses people. Only its secret's hash is kept, and not who used it.
type Invitation struct {
	ID         ID
	SecretHash string
	CreatorID  ID
	Role       Role
	MaxUses    int
	Uses       int
	ExpiresAt  time.Time
	CreatedAt  time.Time
}
