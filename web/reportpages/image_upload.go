package reportpages

import (
	"errors"

	"auditorium/audit/images"
	"auditorium/internal/markup"
	"auditorium/internal/media"
	"auditorium/models"
	"auditorium/web/page"
	"auditorium/web/ui"
)

// MaxUpload lets one form carry as many images as a report can hold.
const MaxUpload = images.MaxImages*media.MaxBytes + 1<<20

const shownName = 80

// FileField is the input that Receive reads.
func FileField() ui.Field {
	return ui.Field{
		Name: media.Field, Label: "image.files", Hint: "image.files.hint",
		// An iPhone converts HEIC to JPEG by itself for a field that does not list it.
		Attrs: map[string]string{"accept": "image/jpeg,image/png,image/webp,image/gif", "multiple": "multiple"},
	}
}

// Receive stores the files of an upload and hands their ids to use. One bad file does not cost the others: they are
// used, and the refusal that follows names each file that was left out.
func Receive(r *page.Request, service *images.Service, use func([]models.ID) error) error {
	var ids []models.ID
	var bad *models.Error
	for file, err := range r.Files() {
		if err != nil {
			return err
		}
		if len(ids) == images.MaxImages || bad != nil && len(bad.Fields) == images.MaxImages {
			return models.Invalid(media.Field, models.Msg("image.error.too_many").Int("limit", images.MaxImages))
		}
		image, err := service.Upload(r.Context(), r.Actor, file)
		if err == nil {
			ids = append(ids, image.ID)
			continue
		}
		refusal, refused := errors.AsType[*models.Error](err)
		if !refused || refusal.Kind != models.KindInvalid && refusal.Kind != models.KindTooLarge {
			return err
		}
		problem := models.Msg("image.error.file", "name", markup.Excerpt(file.Name, shownName)).Phrase("problem", refusal.Message)
		if bad == nil {
			bad = &models.Error{Kind: refusal.Kind, Message: problem}
		}
		bad.Fields = append(bad.Fields, models.FieldError{Field: media.Field, Message: problem})
	}
	if bad == nil {
		return use(ids)
	}
	if len(ids) > 0 {
		if err := use(ids); err != nil {
			return err
		}
	}
	return bad
}
