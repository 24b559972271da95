package api

import (
	"context"

	"auditorium/federation/subscriptions"
	"auditorium/models"
)

// Subscriptions adds the operations on subscriptions and followers.
func (s *Server) Subscriptions(service *subscriptions.Service, copies *subscriptions.ImageCopier) {
	type subscribing struct {
		Actor string `json:"actor" doc:"The community's handle, as @name@host, or its address."`
	}
	handle(s, create("/subscriptions", "Subscribe to another community's findings"),
		body(func(ctx context.Context, actor models.Actor, in subscribing) (subscriptions.Subscription, error) {
			return service.Subscribe(ctx, actor, in.Actor)
		}))
	handle(s, get("/subscriptions", "List subscriptions"), paged(service.Subscriptions))
	handle(s, get("/subscriptions/{id}", "Read a subscription"), byID(service.Subscription))
	type setting struct {
		Images bool `json:"images" doc:"Copy its evidence images, clean them, and show them from here."`
	}
	handle(s, patch("/subscriptions/{id}", "Turn a subscription's images on or off, as a moderator"),
		idAndBody(func(ctx context.Context, actor models.Actor, id models.ID, in setting) (subscriptions.Subscription, error) {
			if err := copies.Allow(ctx, actor, id, in.Images); err != nil {
				return subscriptions.Subscription{}, err
			}
			return service.Subscription(ctx, actor, id)
		}))
	act(s, remove("/subscriptions/{id}", "Unsubscribe"), onID(service.Unsubscribe))

	type listing struct {
		State models.FollowState `query:"state" enum:"pending,active"`
		models.Paging
	}
	handle(s, get("/followers", "List followers, and those who ask to follow"),
		func(ctx context.Context, actor models.Actor, in *listing) (models.Page[subscriptions.Follower], error) {
			return service.Followers(ctx, actor, in.State, in.Paging)
		})
	act(s, post("/followers/{id}/approve", "Approve a request to follow"), onID(service.Approve))
	act(s, remove("/followers/{id}", "Refuse a request to follow, or remove a follower"), onID(service.Remove))
}
