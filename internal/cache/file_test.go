package cache

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
)

const testLimit = 1 << 20

func saved(t *testing.T, pairs ...string) string {
	t.Helper()
	location := filepath.Join(t.TempDir(), "cache")
	f := Open(location, "stamp", testLimit)
	for i := 0; i < len(pairs); i += 2 {
		f.Put(pairs[i], pairs[i+1])
	}
	f.Save()
	return location
}

func wantValue(t *testing.T, f *File, key, want string) {
	t.Helper()
	if got, known := f.Get(key); got != want || known != (want != "") {
		t.Errorf("%s = %q, %v; want %q", key, got, known, want)
	}
}

func TestFileKeepsTheLastValueOfEachKey(t *testing.T) {
	location := saved(t, "a", "one", "b", "two\x00\n")
	f := Open(location, "stamp", testLimit)
	f.Put("a", "three")
	f.Save()
	f = Open(location, "stamp", testLimit)
	wantValue(t, f, "a", "three")
	wantValue(t, f, "b", "two\x00\n")
	wantValue(t, f, "c", "")
	wantValue(t, Open(location, "another stamp", testLimit), "a", "")
}

func TestFileMendsEachCutAndEachChangedByte(t *testing.T) {
	location := saved(t, "a", "one", "b", "two")
	whole, _ := os.ReadFile(location)
	for i := range whole {
		changed := []byte(string(whole))
		changed[i] ^= 0x81
		for _, content := range [][]byte{whole[:i], changed} {
			if err := os.WriteFile(location, content, 0o666); err != nil {
				t.Fatal(err)
			}
			f := Open(location, "stamp", testLimit)
			wantValue(t, f, "b", "")
			if i < len(whole)/2 {
				wantValue(t, f, "a", "")
			}
			f.Put("b", "new")
			f.Save()
			wantValue(t, Open(location, "stamp", testLimit), "b", "new")
		}
	}
}

func TestFileWritesThroughNoSymlink(t *testing.T) {
	other, link := filepath.Join(t.TempDir(), "other"), filepath.Join(t.TempDir(), "link")
	if os.Symlink(other, link) != nil {
		t.Skip("no symlinks here")
	}
	f := Open(link, "stamp", testLimit)
	f.Put("a", "one")
	f.Save()
	wantValue(t, Open(link, "stamp", testLimit), "a", "one")
	if _, err := os.Stat(other); err == nil {
		t.Error("the link's target was written")
	}
}

func TestFullFileKeepsWhatIsInUse(t *testing.T) {
	location := saved(t, "used", "one", "idle", "two")
	for run := range 20 {
		f := Open(location, "stamp", 200)
		wantValue(t, f, "used", "one")
		f.Put(strconv.Itoa(run), "value")
		f.Put("huge", strings.Repeat("x", 200))
		f.Save()
		wantValue(t, Open(location, "stamp", 200), strconv.Itoa(run), "value")
		if info, _ := os.Stat(location); info.Size() > 200 {
			t.Fatalf("the file has %d bytes", info.Size())
		}
	}
	wantValue(t, Open(location, "stamp", 200), "idle", "")
}

func TestRunsAtOnceKeepEachOthersEntries(t *testing.T) {
	location := saved(t)
	var runs []*File
	for run := range 8 {
		runs = append(runs, Open(location, "stamp", testLimit))
		runs[run].Put(strconv.Itoa(run), strings.Repeat(strconv.Itoa(run), 2*bufferSize/3))
	}
	var saving sync.WaitGroup
	for _, f := range runs {
		saving.Go(f.Save)
	}
	saving.Wait()
	f := Open(location, "stamp", testLimit)
	for run := range runs {
		wantValue(t, f, strconv.Itoa(run), strings.Repeat(strconv.Itoa(run), 2*bufferSize/3))
	}
}

func FuzzFile(f *testing.F) {
	f.Add([]byte("\x00\x00\x00\x00\xff\xff\xff\xff\xff\xff\xff\xff"))
	f.Add(make([]byte, 2*headerSize))
	f.Fuzz(func(t *testing.T, content []byte) {
		location := saved(t)
		if err := os.WriteFile(location, content, 0o666); err != nil {
			t.Fatal(err)
		}
		file := Open(location, "stamp", testLimit)
		file.Put("a", "one")
		file.Save()
		wantValue(t, Open(location, "stamp", testLimit), "a", "one")
	})
}
