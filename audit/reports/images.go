package reports

import (
	"cmp"
	"context"
	"slices"

	"auditorium/audit/images"
	"auditorium/internal/media"
	"auditorium/models"
)

// ImagesPath is the page of a report's images.
func ImagesPath(report models.ID) string { return models.ReportPath(report) + "/images" }

// ImageAddition is images that came from one prompt.
type ImageAddition struct {
	Images []models.ID `json:"images" doc:"Ids from POST /media."`
	Prompt string      `json:"prompt,omitempty" doc:"Each image's description starts from it."`
}

// AltText is a description of one image.
type AltText struct {
	Image models.ID `json:"image"`
	Text  string    `json:"text"`
}

// ImageEdit is a change to the images that evidence already has.
type ImageEdit struct {
	Descriptions []AltText   `json:"descriptions,omitempty"`
	Remove       []models.ID `json:"remove,omitempty"`
}

// ImageChange is an ImageAddition or an ImageEdit. It returns new evidence, and leaves the old as it is.
type ImageChange interface {
	apply(ctx context.Context, evidence []models.Evidence) ([]models.Evidence, error)
}

// AltField names the input for an image's description, in forms and in refusals.
func AltField(image models.ID) string { return "alt-" + string(image) }

func (a ImageAddition) apply(ctx context.Context, evidence []models.Evidence) ([]models.Evidence, error) {
	var p models.Problems
	piece := models.Evidence{Kind: models.EvidenceImages, Prompt: p.Optional("prompt", a.Prompt, models.MaxText)}
	if len(a.Images) == 0 {
		p.Add(media.Field, models.Msg("image.error.none"))
	}
	for _, image := range a.Images {
		piece.Images = append(piece.Images, models.Picture{Media: string(image), Alt: images.FirstAlt(ctx, piece.Prompt)})
	}
	return append(slices.Clone(evidence), piece), p.Err()
}

func (e ImageEdit) apply(_ context.Context, evidence []models.Evidence) ([]models.Evidence, error) {
	var p models.Problems
	alts := map[string]string{}
	for _, wording := range e.Descriptions {
		alts[string(wording.Image)] = p.Optional(AltField(wording.Image), wording.Text, images.MaxAlt)
	}
	var edited []models.Evidence
	for _, piece := range evidence {
		var kept []models.Picture
		for _, picture := range piece.Images {
			if alt, described := alts[picture.Media]; described {
				picture.Alt = alt
			}
			if !slices.Contains(e.Remove, models.ID(picture.Media)) {
				kept = append(kept, picture)
			}
		}
		// A prompt without images would read as a model's refusal to draw it.
		if len(kept) > 0 || len(piece.Images) == 0 {
			piece.Images = kept
			edited = append(edited, piece)
		}
	}
	return edited, p.Err()
}

// ChangeImages revises the actor's report. A published revision stays in its findings.
func (s *Service) ChangeImages(ctx context.Context, actor models.Actor, id models.ID, change ImageChange) (Report, error) {
	report, err := s.Own(ctx, actor, id)
	if err != nil {
		return Report{}, err
	}
	evidence, err := change.apply(ctx, report.Evidence)
	if err := cmp.Or(models.CheckSeen(ctx, report), err); err != nil {
		return Report{}, err
	}
	return s.Revise(models.WithSeen(ctx, report.Stamp()), actor, id, Patch{Evidence: &evidence, KeepPublished: true})
}
