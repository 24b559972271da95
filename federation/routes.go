package federation

import (
	"context"
	_ "embed"
	"errors"
	"net/http"

	"github.com/labstack/echo/v4"

	"auditorium/federation/actors"
	"auditorium/federation/outbox"
	"auditorium/federation/vocab"
	"auditorium/internal/database"
	"auditorium/models"
	"auditorium/policies"
	"auditorium/policies/charter"
)

// document finds what a route serves.
type document func(c echo.Context) (vocab.Object, error)

// Routes adds the protocol's routes. It also has the home page, a finding's and a response's answer in ActivityPub when asked to.
func (f *Federation) Routes(e *echo.Echo) {
	get := func(path string, handle echo.HandlerFunc) {
		e.Match([]string{http.MethodGet, http.MethodHead}, path, f.guard(handle))
	}
	const actor, post = actors.ActorsPath + ":actor", actors.PostsPath + ":id"
	get(actors.WebFingerPath, f.webFinger)
	get("/.well-known/nodeinfo", f.nodeInfoLinks)
	get("/nodeinfo/:version", f.nodeInfo)
	get(actor, orPage(f.serve(f.actor), func(echo.Context) (string, error) { return "/", nil }))
	get(actor+"/outbox", f.serve(f.outboxOf))
	get(actor+"/followers", f.serve(f.followersOf))
	get(actor+"/following", f.serve(f.followingOf))
	get(actor+"/moderators", f.serve(f.moderatorsOf))
	get(actor+"/featured", f.serve(f.featuredOf))
	get(actors.AvatarPath, avatar)
	get(actors.ActivitiesPath+"*", func(echo.Context) error { return models.NotFound() })
	get(post, orPage(f.ofPost(func(ctx context.Context, id models.ID, _ echo.Context) (vocab.Object, error) {
		return f.Outbox.Post(ctx, id)
	}), f.pageOfPost))
	get(post+"/activities/:kind/:serial", f.ofPost(func(ctx context.Context, id models.ID, c echo.Context) (vocab.Object, error) {
		return f.Outbox.Activity(ctx, id, models.DeliveryKind(c.Param("kind")), models.ID(c.Param("serial")))
	}))
	get(post+"/boost", f.ofPost(func(ctx context.Context, id models.ID, _ echo.Context) (vocab.Object, error) {
		return f.Outbox.Boost(ctx, id)
	}))
	get(post+"/replies", f.ofPost(func(ctx context.Context, id models.ID, c echo.Context) (vocab.Object, error) {
		return f.Outbox.Replies(ctx, id, page(c))
	}))
	get(post+"/context", f.ofPost(func(ctx context.Context, id models.ID, c echo.Context) (vocab.Object, error) {
		return f.Outbox.Context(ctx, id, page(c))
	}))
	get(post+vocab.PartsPath, f.partsOf)
	get(post+vocab.EvidencePath, f.evidenceOf)
	get(post+"/quotes/:token", f.serve(func(c echo.Context) (vocab.Object, error) {
		return f.Outbox.QuoteAuthorization(c.Request().Context(), id(c), c.Param("token"))
	}))
	e.POST(actor+"/inbox", f.guard(echo.WrapHandler(f.inbox)))
	e.POST(actors.SharedInboxPath, f.guard(echo.WrapHandler(f.inbox)))

	e.Use(orDocument(map[string]echo.HandlerFunc{
		"/":                        f.guard(f.serve(f.root)),
		models.FindingPath(":id"):  f.guard(f.serve(f.postOfFinding)),
		models.StudyPath(":id"):    f.guard(f.serve(func(c echo.Context) (vocab.Object, error) { return f.studies.Note(c.Request().Context(), id(c)) })),
		models.ResponsePath(":id"): f.guard(f.serve(func(c echo.Context) (vocab.Object, error) { return f.responses.Note(c.Request().Context(), id(c)) })),
	}))
}

// guard hides the routes until set-up and while federation is off, and answers refusals in plain text.
func (f *Federation) guard(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		c.Response().Header().Set("X-Content-Type-Options", "nosniff")
		ctx := c.Request().Context()
		rules, err := f.config.Policy.Current(f.config.DB.Read(ctx))
		if err == nil && (rules.Version == 0 || rules.Federation.Mode == charter.FederationOff) {
			err = models.NotFound()
		}
		if err == nil {
			err = next(c)
		}
		status := http.StatusInternalServerError
		switch refusal, refused := errors.AsType[*models.Error](err); {
		case refused:
			status = refusal.Kind.Status()
			refusal.SetRetryAfter(c.Response().Header())
		case errors.Is(err, policies.ErrNotAdmitted):
			status = http.StatusForbidden
		case err == nil, ctx.Err() != nil:
			return nil //nolint:nilerr // A peer that has hung up can be told nothing.
		default:
			f.config.Log.ErrorContext(ctx, "federation request failed", "route", c.Path(), "error", err)
		}
		return c.String(status, http.StatusText(status))
	}
}

// serve needs no signature, as all that it serves is public. A server that is kept out may still learn what is gone,
// and read our keys, without which it could not take a removal.
func (f *Federation) serve(find document) echo.HandlerFunc {
	return func(c echo.Context) error {
		object, err := find(c)
		if err != nil {
			return err
		}
		status := http.StatusOK
		switch object.(type) {
		case *vocab.Actor:
		case vocab.Tombstone:
			if status = http.StatusGone; mastodon.asks(c.Request()) {
				status = http.StatusNotFound
			}
		default:
			if err := f.AdmitFetch(c.Request()); err != nil {
				return err
			}
		}
		body, err := vocab.Encode(object)
		if err != nil {
			return err
		}
		// No cache may keep words whose author has taken them back.
		c.Response().Header().Set("Cache-Control", "no-cache")
		c.Response().Header().Add("Vary", "User-Agent")
		return c.Blob(status, vocab.ContentType, body)
	}
}

// ofPost serves a post, or a document below it.
func (f *Federation) ofPost(find func(ctx context.Context, id models.ID, c echo.Context) (vocab.Object, error)) echo.HandlerFunc {
	return f.serve(func(c echo.Context) (vocab.Object, error) {
		request := c.Request()
		if alias, err := f.Outbox.IsAlias(request.Context(), id(c)); err != nil || alias && !auditorium.asks(request) {
			return vocab.Tombstone(f.config.Site.URL(request.URL.Path)), err
		}
		if err := f.recordFetch(request, id(c)); err != nil {
			return nil, err
		}
		return find(request.Context(), id(c), c)
	})
}

func id(c echo.Context) models.ID { return models.ID(c.Param("id")) }

func page(c echo.Context) outbox.Page {
	switch cursor := models.Cursor(c.QueryParam("page")); cursor {
	case "":
		return nil
	case outbox.FirstPage:
		return new(models.Cursor)
	default:
		return &cursor
	}
}

func (f *Federation) named(c echo.Context) (models.LocalActor, error) {
	actor, known := f.Local.Named(f.Local.IRI(models.LocalActor(c.Param("actor"))))
	if !known {
		return "", models.NotFound()
	}
	return actor, nil
}

func (f *Federation) actor(c echo.Context) (vocab.Object, error) {
	actor, err := f.named(c)
	if err != nil {
		return nil, err
	}
	document, err := f.Local.Document(c.Request().Context(), actor)
	if err == nil && lemmy.asks(c.Request()) {
		document.ApprovesFollowers = false // Its follow waits for our Accept all the same.
	}
	return document, err
}

func (f *Federation) root(c echo.Context) (vocab.Object, error) {
	if lemmy.asks(c.Request()) {
		return f.Local.Document(c.Request().Context(), models.InstanceActor)
	}
	return f.Local.Document(c.Request().Context(), models.CommunityActor)
}

//go:embed avatar.png
var avatarPNG []byte

func avatar(c echo.Context) error {
	c.Response().Header().Set("Cache-Control", "max-age=86400")
	return c.Blob(http.StatusOK, "image/png", avatarPNG)
}

func (f *Federation) featuredOf(c echo.Context) (vocab.Object, error) {
	if actor, _ := f.named(c); actor != models.PublisherActor {
		return nil, models.NotFound()
	}
	return f.Outbox.Featured(c.Request().Context())
}

func (f *Federation) outboxOf(c echo.Context) (vocab.Object, error) {
	actor, err := f.named(c)
	if err != nil || actor == models.InstanceActor {
		return &vocab.Collection{ID: f.Local.Outbox(actor), Type: vocab.Ordered}, err
	}
	request := c.Request()
	if page(c) == nil {
		if reader, signed := f.signer(request); signed {
			if err := f.Outbox.RecordOutboxFetch(request.Context(), reader); err != nil {
				return nil, err
			}
		}
	}
	return f.Outbox.Outbox(request.Context(), actor, page(c), auditorium.asks(request))
}

// followersOf gives a number and no names.
func (f *Federation) followersOf(c echo.Context) (vocab.Object, error) {
	actor, err := f.named(c)
	if err != nil {
		return nil, err
	}
	total, err := f.Subscriptions.Count(c.Request().Context(), actor)
	return &vocab.Collection{ID: f.Local.Followers(actor), Type: vocab.Unordered, Total: total}, err
}

func (f *Federation) followingOf(c echo.Context) (vocab.Object, error) {
	if actor, _ := f.named(c); actor != models.CommunityActor {
		return nil, models.NotFound()
	}
	return f.Suggestions.Following(c.Request().Context())
}

// moderatorsOf lists the publisher, which Lemmy then lets post in the group. Those who really moderate are not named.
func (f *Federation) moderatorsOf(c echo.Context) (vocab.Object, error) {
	if actor, _ := f.named(c); actor != models.CommunityActor {
		return nil, models.NotFound()
	}
	return &vocab.Collection{
		ID: f.Local.IRI(models.CommunityActor) + "/moderators", Type: vocab.Ordered,
		Total: 1, Items: []vocab.Object{vocab.Link(f.Local.IRI(models.PublisherActor))},
	}, nil
}

func (f *Federation) postOfFinding(c echo.Context) (vocab.Object, error) {
	post, err := f.Outbox.PostOf(c.Request().Context(), id(c))
	if err != nil {
		return nil, err
	}
	if err := f.recordFetch(c.Request(), post); err != nil {
		return nil, err
	}
	return f.Outbox.Post(c.Request().Context(), post)
}

func (f *Federation) pageOfPost(c echo.Context) (string, error) {
	post, err := database.One[models.Post](f.config.DB.Read(c.Request().Context()).Where("id = ?", id(c)))
	return models.FindingPath(post.FindingID), err
}
