package browser

import (
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/webauthn"
)

// InZone sets the device's time zone, such as "Asia/Tokyo".
func InZone(zone string) Setting {
	return func(p *Person) {
		call(p, emulation.SetTimezoneOverride, emulation.SetTimezoneOverrideParams{TimezoneID: zone})
	}
}

// InLanguage sets the language that the browser asks for, such as "es".
func InLanguage(tag string) Setting {
	return func(p *Person) {
		call(p, emulation.SetUserAgentOverride, emulation.SetUserAgentOverrideParams{
			UserAgent: Evaluate[string](p, "navigator.userAgent"), AcceptLanguage: tag,
		})
	}
}

// Authenticator gives the device a place for passkeys, whose owner agrees to whatever it asks.
func Authenticator(p *Person) {
	call(p, webauthn.Enable, webauthn.EnableParams{})
	call(p, webauthn.AddVirtualAuthenticator, webauthn.AddVirtualAuthenticatorParams{Options: &webauthn.VirtualAuthenticatorOptions{
		Protocol: webauthn.AuthenticatorProtocolCtap2, Transport: webauthn.AuthenticatorTransportInternal,
		HasResidentKey: true, HasPrf: true, HasUserVerification: true, IsUserVerified: true, AutomaticPresenceSimulation: true,
	}})
}
