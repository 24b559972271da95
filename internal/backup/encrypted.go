package backup

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"filippo.io/age"
)

// ageIntro is how every age file begins.
const ageIntro = "age-encryption.org/"

// IsEncrypted reports whether a file is in age's format.
func IsEncrypted(file io.ReaderAt) bool {
	start := make([]byte, len(ageIntro))
	_, err := file.ReadAt(start, 0)
	return err == nil && string(start) == ageIntro
}

// Encrypter wraps a file in the writer that an archive goes to. Closing that finishes the encryption, and not the file.
type Encrypter func(file io.Writer) (io.WriteCloser, error)

// EncryptTo reads age's public keys. Any one of their holders can restore the backup.
func EncryptTo(keys []string) (Encrypter, error) {
	var recipients []age.Recipient
	for i, key := range keys {
		parsed, err := age.ParseRecipients(strings.NewReader(key))
		if err != nil { // The key is not repeated, as it may be a secret one.
			return nil, fmt.Errorf("key %d of --encrypt-to is not an age public key; those begin with age1, and age-keygen makes one", i+1)
		}
		recipients = append(recipients, parsed...)
	}
	return func(file io.Writer) (io.WriteCloser, error) { return age.Encrypt(file, recipients...) }, nil
}

// Decrypt opens an encrypted backup with the secret keys in some files. It decrypts as it is read, so no plain copy is written.
func Decrypt(file io.ReaderAt, size int64, identityFiles []string) (io.ReaderAt, int64, error) {
	if len(identityFiles) == 0 {
		return nil, 0, errors.New("this backup is encrypted; pass --identity with the file that holds its age secret key")
	}
	var identities []age.Identity
	for _, path := range identityFiles {
		content, err := os.ReadFile(path)
		if err != nil {
			return nil, 0, err
		}
		parsed, err := age.ParseIdentities(strings.NewReader(string(content)))
		if err != nil {
			return nil, 0, fmt.Errorf("%s holds no age secret key; those begin with AGE-SECRET-KEY-", path)
		}
		identities = append(identities, parsed...)
	}
	plain, size, err := age.DecryptReaderAt(file, size, identities...)
	if _, wrongKey := errors.AsType[*age.NoIdentityMatchError](err); wrongKey {
		return nil, 0, errors.New("this backup was encrypted to another key than --identity gives; nothing was changed")
	} else if err != nil {
		return nil, 0, fmt.Errorf("this backup is damaged or cut short; use another copy (%w)", err)
	}
	return plain, size, nil
}
