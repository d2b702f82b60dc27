package cache

import (
	"bufio"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"
	"sync"
)

// File remembers answers from one run of the program to the next. It never fails: whatever cannot be read
// is unknown, and whatever cannot be written is lost. A nil File remembers nothing. It is safe for concurrent use.
//
// On disk it is a series of entries, each a checksum, two lengths, a key and a value. A run only appends,
// so runs need no lock. If anything in the file is damaged, the next Save starts it again.
type File struct {
	location string
	limit    int
	seed     uint32 // of each checksum, so that entries with another stamp look damaged

	lock     sync.Mutex
	values   map[string]*value
	used     []*value // those that this run read or added, in that order
	usedSum  int      // their bytes
	size     int      // of the sound entries on disk, and of those added
	replaced int      // the part of size that is values which were replaced
	damaged  bool
}

// value is an entry of a File.
type value struct {
	key, text     string
	isUsed, isNew bool
}

// headerSize is the bytes of an entry before its key.
const headerSize = 12

func (v *value) size() int { return headerSize + len(v.key) + len(v.text) }

// Open reads a file that holds at most limit bytes. The stamp is all that the answers depend on apart from their keys.
// What was saved under another stamp, or by another build of the program, is unknown.
func Open(location, stamp string, limit int) *File {
	f := &File{location: location, limit: limit, seed: crc32.ChecksumIEEE([]byte(programStamp() + stamp)), values: map[string]*value{}}
	err := f.read()
	f.damaged = err != nil && !errors.Is(err, fs.ErrNotExist)
	return f
}

// programStamp tells one build of the program from another, even if they have one version.
func programStamp() string {
	program, _ := os.Executable()
	info, err := os.Stat(program)
	if err != nil {
		return ""
	}
	return string(binary.AppendVarint(binary.AppendVarint(nil, info.Size()), info.ModTime().UnixNano()))
}

var errDamaged = errors.New("the file is damaged")

// read takes in the entries up to the first that is damaged.
func (f *File) read() error {
	info, err := os.Lstat(f.location)
	if err != nil {
		return err
	}
	if !info.Mode().IsRegular() {
		return errDamaged
	}
	file, err := os.Open(f.location)
	if err != nil {
		return err
	}
	defer file.Close()
	in := bufio.NewReaderSize(file, bufferSize)
	var entry []byte
	for int64(f.size) < info.Size() {
		header, err := in.Peek(headerSize)
		if err != nil {
			return err
		}
		keySize, textSize := int64(binary.BigEndian.Uint32(header[4:])), int64(binary.BigEndian.Uint32(header[8:]))
		size := headerSize + keySize + textSize
		if size > min(info.Size(), int64(f.limit))-int64(f.size) {
			return errDamaged
		}
		entry = slices.Grow(entry[:0], int(size))[:size]
		if _, err := io.ReadFull(in, entry); err != nil {
			return err
		}
		if binary.BigEndian.Uint32(entry) != f.checksum(entry) {
			return errDamaged
		}
		both := string(entry[headerSize:])
		f.add(&value{key: both[:keySize], text: both[keySize:]})
	}
	return nil
}

// bufferSize is about how many bytes are read or written at a time.
const bufferSize = 64 << 10

// checksum covers all of an entry but its own place.
func (f *File) checksum(entry []byte) uint32 { return crc32.Update(f.seed, crc32.IEEETable, entry[4:]) }

// KeySize is the length of what Key returns.
const KeySize = 16

// Key makes a short key of the parts of a question.
func Key(parts ...string) string {
	hash := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return string(hash[:KeySize])
}

// Has reports whether a key is known. That is no use of its value.
func (f *File) Has(key string) bool {
	if f == nil {
		return false
	}
	f.lock.Lock()
	defer f.lock.Unlock()
	return f.values[key] != nil
}

// Get returns the value of a key, if it is known.
func (f *File) Get(key string) (text string, known bool) {
	if f == nil {
		return "", false
	}
	f.lock.Lock()
	defer f.lock.Unlock()
	v, known := f.values[key]
	if !known {
		return "", false
	}
	f.use(v)
	return v.text, true
}

// Put gives a key a value, unless this run has already used as much as the file may hold.
func (f *File) Put(key, text string) {
	if f == nil {
		return
	}
	f.lock.Lock()
	defer f.lock.Unlock()
	v := &value{key: key, text: text, isNew: true}
	f.use(v)
	if v.isUsed {
		f.add(v)
	}
}

func (f *File) add(v *value) {
	if earlier := f.values[v.key]; earlier != nil {
		f.replaced += earlier.size()
	}
	f.values[v.key] = v
	f.size += v.size()
}

// use notes that a value should outlast the others, if there is room.
func (f *File) use(v *value) {
	if !v.isUsed && f.usedSum+v.size() <= f.limit {
		v.isUsed, f.used = true, append(f.used, v)
		f.usedSum += v.size()
	}
}

// Save appends what was added. A file that is damaged, full, or slowed by old values is replaced by one with only what this run used.
func (f *File) Save() {
	if f == nil {
		return
	}
	f.lock.Lock()
	defer f.lock.Unlock()
	if !slices.ContainsFunc(f.used, func(v *value) bool { return v.isNew }) && !f.damaged {
		return
	}
	startsAgain := f.damaged || f.size > f.limit || f.replaced > f.limit/16
	if startsAgain {
		if err := os.Remove(f.location); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return
		}
		f.damaged, f.size, f.replaced = false, f.usedSum, 0
	}
	file, err := os.OpenFile(f.location, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return
	}
	defer file.Close()
	var entries []byte // each write holds whole ones, so that those of two runs do not mix
	for i, v := range f.used {
		if v.isNew || startsAgain {
			entries, v.isNew = f.appendEntry(entries, v), false
		}
		if len(entries) >= bufferSize || i == len(f.used)-1 {
			if _, err := file.Write(entries); err != nil {
				return
			}
			entries = entries[:0]
		}
	}
}

func (f *File) appendEntry(out []byte, v *value) []byte {
	start := len(out)
	for _, number := range [...]int{0, len(v.key), len(v.text)} {
		out = binary.BigEndian.AppendUint32(out, uint32(number))
	}
	out = append(append(out, v.key...), v.text...)
	binary.BigEndian.PutUint32(out[start:], f.checksum(out[start:]))
	return out
}
