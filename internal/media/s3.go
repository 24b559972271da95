package media

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"net/http"
	"net/url"
	"strings"

	"github.com/minio/minio-go/v7"
	"github.com/minio/minio-go/v7/pkg/credentials"
)

// S3 is a Store in a bucket, which several processes can share. The bucket must not be public.
type S3 struct {
	client         *minio.Client
	bucket, prefix string
}

// NewS3 reads an address of the form https://KEY:SECRET@HOST/BUCKET/FOLDER?region=REGION; folder and region are optional.
func NewS3(address string, transport http.RoundTripper) (*S3, error) {
	// The error does not repeat the address, which holds the secret.
	malformed := errors.New("--s3 takes https://KEY:SECRET@HOST/BUCKET, with any / or @ in the secret percent-encoded")
	parsed, err := url.Parse(address)
	if err != nil || parsed.Scheme != "https" && parsed.Scheme != "http" {
		return nil, malformed
	}
	secret, hasSecret := parsed.User.Password()
	bucket, folder, _ := strings.Cut(strings.Trim(parsed.Path, "/"), "/")
	if !hasSecret || bucket == "" {
		return nil, malformed
	}
	client, err := minio.New(parsed.Host, &minio.Options{
		Creds:  credentials.NewStaticV4(parsed.User.Username(), secret, ""),
		Secure: parsed.Scheme == "https", Region: parsed.Query().Get("region"), Transport: transport, MaxRetries: 3,
	})
	return &S3{client: client, bucket: bucket, prefix: strings.TrimPrefix(folder+"/", "/")}, err
}

// Put implements Store.
func (s *S3) Put(ctx context.Context, key Key, data []byte) error {
	if err := key.Check(); err != nil {
		return err
	}
	_, err := s.client.PutObject(ctx, s.bucket, s.prefix+string(key), bytes.NewReader(data), int64(len(data)), minio.PutObjectOptions{})
	return err
}

// Open implements Store.
func (s *S3) Open(ctx context.Context, key Key) (io.ReadCloser, error) {
	if err := key.Check(); err != nil {
		return nil, err
	}
	content, _, _, err := minio.Core{Client: s.client}.GetObject(ctx, s.bucket, s.prefix+string(key), minio.GetObjectOptions{})
	if minio.ToErrorResponse(err).Code == minio.NoSuchKey {
		return nil, fmt.Errorf("%s: %w", key, fs.ErrNotExist)
	}
	return content, err
}

// Delete implements Store.
func (s *S3) Delete(ctx context.Context, key Key) error {
	if err := key.Check(); err != nil {
		return err
	}
	return s.client.RemoveObject(ctx, s.bucket, s.prefix+string(key), minio.RemoveObjectOptions{})
}

// Keys implements Store.
func (s *S3) Keys(ctx context.Context) iter.Seq2[Key, error] {
	return func(yield func(Key, error) bool) {
		for object := range s.client.ListObjectsIter(ctx, s.bucket, minio.ListObjectsOptions{Prefix: s.prefix}) {
			key := Key(strings.TrimPrefix(object.Key, s.prefix))
			if (object.Err != nil || key.Check() == nil) && !yield(key, object.Err) {
				return
			}
		}
	}
}
