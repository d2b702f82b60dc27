package main

import (
	"fmt"
	"regexp"
	"strings"
)

// The steps of a random history that give packages their own pages, and move and delete those.

var walkPackages = []string{"packages/a", "packages/b", "packages/c"}

func (w *walk) addPackages() {
	w.hasPackages, w.hasMoved = true, map[string]bool{}
	w.Git("config", "merge.directoryRenames", "true")
	for _, folder := range walkPackages {
		w.Write(folder+"/go.mod", "module "+folder+"\n")
	}
	w.Run("ctxjournal", "init", walkPackages[0])
}

// anyPackage is the present folder of one of the packages.
func (w *walk) anyPackage() string {
	return strings.TrimSuffix(strings.Fields(w.Git("ls-files", "*/go.mod"))[w.IntN(len(walkPackages))], "/go.mod")
}

// anyFolder is where the next commit lies.
func (w *walk) anyFolder() string {
	if !w.hasPackages || w.IntN(4) == 0 {
		return "."
	}
	return w.anyPackage()
}

// pages returns the text of each page, the top one first.
func (w *walk) pages() []string {
	texts := []string{w.Read("MEMORY.md")}
	if w.hasPackages {
		for file := range strings.FieldsSeq(w.Git("ls-files", "*/MEMORY.md")) {
			texts = append(texts, w.Read(file))
		}
	}
	return texts
}

// commitPages commits a change to the pages. It is never reverted or picked.
func (w *walk) commitPages() {
	if w.Git("status", "--short") == "" {
		return
	}
	w.count++
	w.do("commit", "-am", fmt.Sprintf("p%d", w.count))
	w.reverted[w.head("%at")] = true
}

func (w *walk) addPage() {
	folder := w.anyPackage()
	w.trail = append(w.trail, "init "+folder+"\n"+w.Run("ctxjournal", "init", folder))
	w.commitPages()
}

func (w *walk) movePackage() {
	if folder := w.anyPackage(); !w.hasMoved[folder] && !strings.HasSuffix(folder, "2") {
		w.hasMoved[folder] = true
		w.do("mv", folder, folder+"2")
		w.commitPages()
	}
}

func (w *walk) deletePage() {
	w.do("rm", "--ignore-unmatch", w.anyPackage()+"/MEMORY.md")
	w.commitPages()
}

var missingPage = regexp.MustCompile(`(?m)^(DU|UD|AU|UA|DD) packages/.*\.md$`)

// isAboutMissingPage reports whether git stopped because one side has no file at the path of a page. No merge driver is asked then.
func (w *walk) isAboutMissingPage() bool { return missingPage.MatchString(w.Git("status", "--short")) }
