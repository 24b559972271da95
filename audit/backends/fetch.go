package backends

import (
	"context"
	"encoding/base64"
	"io"
	"net/http"
	"net/url"
	"strings"

	"auditorium/models"
)

// withFile completes a painting from whatever a service gave for its image: base64, a data URL, an address or nothing.
func (s service) withFile(ctx context.Context, painting Painting, reference string) (Painting, error) {
	var err error
	if strings.HasPrefix(reference, "http://") || strings.HasPrefix(reference, "https://") {
		painting.File, err = s.download(ctx, reference)
	} else if painting.File, err = base64.StdEncoding.DecodeString(reference[strings.IndexByte(reference, ',')+1:]); err != nil {
		err = s.lost(ctx, CauseBroken, err)
	}
	if err != nil {
		return Painting{}, err
	}
	painting.Outcome = models.OutcomeComplete
	if len(painting.File) == 0 {
		painting.Outcome = models.OutcomeEmpty
	}
	return painting, nil
}

// download never sends the key, and reaches a private address only at the back end's own origin.
func (s service) download(ctx context.Context, address string) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, s.lost(ctx, CauseBroken, err)
	}
	client := s.downloads
	if base, err := url.Parse(s.URL); err == nil && base.Scheme == request.URL.Scheme && base.Host == request.URL.Host {
		client = s.client
	}
	response, err := client.Do(request)
	if err != nil {
		return nil, s.lost(ctx, CauseBroken, err)
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, &Failure{Cause: CauseBroken, Status: response.StatusCode, Detail: "the image could not be downloaded"}
	}
	file, err := io.ReadAll(response.Body)
	if err != nil {
		return nil, s.lost(ctx, CauseInterrupted, err)
	}
	return file, nil
}
