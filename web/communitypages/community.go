package communitypages

import "auditorium/web/page"

func (h handlers) community(r *page.Request) error {
	community, err := h.members.Community(r.Context(), r.Actor)
	if err != nil {
		return err
	}
	return r.Render(communityPage(community))
}

func (h handlers) list(r *page.Request) error {
	members, err := h.members.List(r.Context(), r.Actor, r.Paging())
	if err != nil {
		return err
	}
	return r.Render(membersPage(members))
}

func (h handlers) member(r *page.Request) error {
	member, err := h.members.Get(r.Context(), r.Actor, r.ID())
	if err != nil {
		return err
	}
	return r.Render(memberPage(member))
}
