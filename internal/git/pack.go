package git

import (
	"bytes"
	"compress/zlib"
	"crypto/sha1"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"hash"
	"io"
)

// Object types, as a pack numbers them.
const (
	packCommit = 1
	packTree   = 2
	packBlob   = 3
)

// bigObject is the size from which compressing a new object takes long enough to notice.
// Such an object is stored as it is, until git next packs the repository.
const bigObject = 256 << 10

// pack collects new objects, so that one git process writes them all.
type pack struct {
	newHash func() hash.Hash
	body    bytes.Buffer
	zip     *zlib.Writer
	count   uint32
	big     bool
}

// newPack starts a pack for the repository that an object id comes from.
func newPack(anyID string) *pack {
	p := &pack{newHash: sha1.New}
	if len(anyID) == 2*sha256.Size {
		p.newHash = sha256.New
	}
	p.zip, _ = zlib.NewWriterLevel(&p.body, zlib.NoCompression) // the level is valid
	return p
}

// id is the name that git gives an object. Here and below, writes to memory cannot fail.
func (p *pack) id(kind byte, data string) string {
	sum := p.newHash()
	fmt.Fprintf(sum, "%s %d\x00%s", [...]string{packCommit: "commit", packTree: "tree", packBlob: "blob"}[kind], len(data), data)
	return hex.EncodeToString(sum.Sum(nil))
}

// add returns the object's id.
func (p *pack) add(kind byte, data string) string {
	header := []byte{kind<<4 | byte(len(data)&0xf)}
	if len(data) > 0xf {
		header[0] |= 0x80
		header = binary.AppendUvarint(header, uint64(len(data)>>4))
	}
	p.body.Grow(len(data) + len(data)/1000 + 64)
	p.body.Write(header)
	p.zip.Reset(&p.body)
	_, _ = io.WriteString(p.zip, data)
	_ = p.zip.Close()
	p.count, p.big = p.count+1, p.big || len(data) >= bigObject
	return p.id(kind, data)
}

func (r *Repo) store(p *pack) error {
	if p.count == 0 {
		return nil
	}
	header := binary.BigEndian.AppendUint32([]byte("PACK\x00\x00\x00\x02"), p.count)
	sum := p.newHash()
	sum.Write(header)
	sum.Write(p.body.Bytes())
	args := []string{"unpack-objects", "-q"}
	if p.big {
		args = append([]string{"-c", "core.looseCompression=0"}, args...)
	}
	cmd := r.command(args...)
	cmd.Stdin = io.MultiReader(bytes.NewReader(header), &p.body, bytes.NewReader(sum.Sum(nil)))
	_, err := output(cmd)
	return err
}
