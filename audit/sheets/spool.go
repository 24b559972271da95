package sheets

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/rand"
	"encoding/binary"
	"errors"
	"io"
	"os"
)

// spool holds an upload while it is unpacked, since a zip is read from its end. The file has no name, and its key is only in memory.
type spool struct {
	file  *os.File
	block cipher.Block
	size  int64
}

// newSpool takes up to limit bytes, and one more if there is one.
func newSpool(from io.Reader, limit int64) (*spool, error) {
	key := make([]byte, 32)
	_, _ = rand.Read(key) // It never fails.
	block, err := aes.NewCipher(key)
	if err != nil {
		return nil, err
	}
	file, err := os.CreateTemp("", "auditorium-sheet-")
	if err != nil {
		return nil, err
	}
	s := &spool{file: file, block: block}
	if err = os.Remove(file.Name()); err == nil {
		s.size, err = io.Copy(cipher.StreamWriter{S: s.streamAt(0), W: file}, io.LimitReader(from, limit+1))
	}
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return s, nil
}

func (s *spool) streamAt(offset int64) cipher.Stream {
	var counter, skipped [aes.BlockSize]byte
	binary.BigEndian.PutUint64(counter[8:], uint64(offset/aes.BlockSize))
	stream := cipher.NewCTR(s.block, counter[:])
	stream.XORKeyStream(skipped[:offset%aes.BlockSize], skipped[:offset%aes.BlockSize])
	return stream
}

func (s *spool) ReadAt(p []byte, offset int64) (int, error) {
	n, err := s.file.ReadAt(p, offset)
	if n > 0 {
		s.streamAt(offset).XORKeyStream(p[:n], p[:n])
	}
	return n, err
}

func (s *spool) Close() error { return s.file.Close() }
