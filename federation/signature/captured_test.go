package signature_test

import (
	"crypto"
	"crypto/rsa"
	"encoding/base64"
	"encoding/json"
	"math/big"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"auditorium/federation/signature"
	"auditorium/internal/testenv"
)

func TestCapturedRequests(t *testing.T) {
	folder := testenv.Sample(t, "activitypub", "captured")
	keys := capturedKeys(t, folder)
	for _, path := range glob(t, folder, "request-*.json") {
		t.Run(path[len(folder)+1:], func(t *testing.T) {
			var captured struct {
				Method, URL, Body string
				Headers           map[string]string
			}
			readJSON(t, path, &captured)
			request := httptest.NewRequestWithContext(t.Context(), captured.Method, captured.URL, nil)
			for name, value := range captured.Headers {
				request.Header.Set(name, value)
			}
			sent, err := http.ParseTime(captured.Headers["date"])
			require.NoError(t, err)
			body := []byte(captured.Body)

			claim, err := signature.Read(request, body, request.URL, sent)
			require.NoError(t, err)
			require.NoError(t, claim.Verify(keys[claim.KeyID]))

			_, err = signature.Read(request, body, request.URL, sent.Add(2*time.Hour))
			require.ErrorIs(t, err, signature.ErrStale)

			for i := range body {
				body[i] ^= 1
				_, err = signature.Read(request, body, request.URL, sent)
				require.ErrorIs(t, err, signature.ErrDigest, "byte %d", i)
				body[i] ^= 1
			}

			request.URL.Path += "x"
			claim, err = signature.Read(request, body, request.URL, sent)
			require.NoError(t, err)
			assert.ErrorIs(t, claim.Verify(keys[claim.KeyID]), signature.ErrMismatch)
		})
	}
}

func capturedKeys(t *testing.T, folder string) map[string]crypto.PublicKey {
	keys := map[string]crypto.PublicKey{}
	for _, path := range glob(t, folder, "actor*.json") {
		var actor struct {
			PublicKey struct{ ID, PublicKeyPem string }
		}
		readJSON(t, path, &actor)
		key, err := signature.ParsePublicKey(actor.PublicKey.PublicKeyPem)
		require.NoError(t, err, path)
		keys[actor.PublicKey.ID] = key
	}
	var extra map[string]struct{ N string }
	readJSON(t, filepath.Join(folder, "fedify", "extra-public-keys.json"), &extra)
	for id, jwk := range extra {
		modulus, err := base64.RawURLEncoding.DecodeString(jwk.N)
		require.NoError(t, err)
		keys[id] = &rsa.PublicKey{N: new(big.Int).SetBytes(modulus), E: 65537}
	}
	return keys
}

func glob(t *testing.T, folder, pattern string) []string {
	paths, err := filepath.Glob(filepath.Join(folder, "*", pattern))
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	return paths
}

func readJSON(t *testing.T, path string, into any) {
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(data, into))
}
