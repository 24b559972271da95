package rig

import "auditorium/models"

// Subscribe has the founder subscribe to another instance, waits until that is active, and returns its id.
func (in *Instance) Subscribe(to *Instance) string {
	in.t.Helper()
	id := in.Founder.Create("/subscriptions", JSON{"actor": to.Fediverse.Local.IRI(models.CommunityActor)})
	Eventually(in.t, "the subscription to be accepted", func() bool {
		return As[struct{ State models.FollowState }](in.Founder.Get("/subscriptions/"+id)).State == models.FollowActive
	})
	return id
}
