package charter

import (
	"net/mail"
	"net/url"
	"strings"
	"unicode"
)

// ContactURL is the link to the contact. It is empty unless that is a bare mail address or a web page.
func (a About) ContactURL() string {
	if strings.ContainsFunc(a.Contact, unicode.IsSpace) {
		return ""
	}
	if page, err := url.Parse(a.Contact); err == nil && page.Host != "" && (page.Scheme == "https" || page.Scheme == "http") {
		return a.Contact
	}
	if address, err := mail.ParseAddress(a.Contact); err == nil && address.Address == a.Contact {
		return "mailto:" + url.PathEscape(a.Contact)
	}
	return ""
}
