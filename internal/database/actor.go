package database

import "auditorium/models"

// CheckActor refuses if the actor in the handle's context has lost anything since they were identified: their account,
// their sign-in, their place, their office or their good standing. Write calls it, so no service has to.
func CheckActor(tx *Tx) error {
	was := models.ActorOf(tx.Context())
	if !was.SignedIn() {
		return nil
	}
	query := tx.Table("members").Select("role, state, suspended, anonymous_bars, moderator_until").
		Where("id = ? AND state <> ?", was.ID, models.MemberErased)
	if was.Login != "" {
		query = query.Where("EXISTS (SELECT 1 FROM logins WHERE logins.id = ? AND (expires_at IS NULL OR expires_at > ?))", was.Login, tx.Now)
	}
	found, err := Scan(query, func(m *models.Member) []any {
		return []any{&m.Role, &m.State, &m.Suspended, &m.AnonymousBars, &m.ModeratorUntil}
	})
	switch {
	case err != nil:
		return err
	case len(found) == 0:
		return &models.Error{Kind: models.KindUnauthenticated, Message: models.Msg("error.signed_out")}
	case found[0].Actor(tx.Now).HasLessThan(was):
		return models.Forbidden(models.Msg("error.rights_changed"))
	}
	return nil
}
