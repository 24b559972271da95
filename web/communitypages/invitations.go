package communitypages

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/skip2/go-qrcode"

	"auditorium/governance/members"
	"auditorium/models"
	"auditorium/web/page"
)

func (h handlers) invitations(r *page.Request) error {
	invitations, err := h.members.Invitations(r.Context(), r.Actor, r.Paging())
	if err != nil {
		return err
	}
	return r.Render(invitationsPage(invitations))
}

func (h handlers) invite(r *page.Request) error {
	uses, usesErr := optionalInt(r, "uses")
	days, daysErr := optionalInt(r, "days")
	if err := cmp.Or(usesErr, daysErr); err != nil {
		return err
	}
	invitation, err := h.members.Invite(r.Context(), r.Actor, members.InvitationRequest{Uses: uses, Days: days, Role: models.Role(r.Form("role"))})
	if err != nil {
		return err
	}
	code, err := drawQR(invitation.URL)
	if err != nil {
		return err
	}
	return r.Render(invitationPage(invitation, code))
}

// optionalInt tells a field that was left empty from a zero.
func optionalInt(r *page.Request, name string) (*int, error) {
	if strings.TrimSpace(r.Form(name)) == "" {
		return nil, nil
	}
	n, err := r.Int(name)
	return &n, err
}

func (h handlers) revokeInvitation(r *page.Request) error {
	if err := h.members.RevokeInvitation(r.Context(), r.Actor, r.ID()); err != nil {
		return err
	}
	return r.Done("/invitations", "invitations.revoked")
}

// qrCode is a QR code as the attributes of an SVG drawing.
type qrCode struct{ viewBox, path string }

func drawQR(text string) (qrCode, error) {
	code, err := qrcode.New(text, qrcode.Medium)
	if err != nil {
		return qrCode{}, err
	}
	rows := code.Bitmap()
	var path strings.Builder
	for y, row := range rows {
		for x, dark := range row {
			if dark {
				fmt.Fprintf(&path, "M%d %dh1v1h-1z", x, y)
			}
		}
	}
	return qrCode{viewBox: fmt.Sprintf("0 0 %d %[1]d", len(rows)), path: path.String()}, nil
}
