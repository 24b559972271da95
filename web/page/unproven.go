package page

import (
	"mime"
	"net/url"

	"github.com/labstack/echo/v4"
)

// ReadUnproven reads a form that can carry no token, as one from a phone's share sheet, for Form and Files. Anyone's site
// may have sent it, so the handler must do no more than offer it back. Only those who are signed in may send limit bytes.
func (r *Request) ReadUnproven(limit int64) error {
	if mediaType, _, _ := mime.ParseMediaType(r.HTTP().Header.Get("Content-Type")); mediaType != echo.MIMEMultipartForm {
		return r.readForm()
	}
	if !r.Actor.SignedIn() {
		limit = maxForm
	}
	r.capBody(limit)
	parts, err := r.HTTP().MultipartReader()
	if err != nil {
		return unreadable(err)
	}
	r.form, r.upload = url.Values{}, newUpload(parts)
	return r.reachFile()
}
