package agents

import (
	"cmp"
	"slices"
	"strconv"

	"ctxjournal/internal/jsonfile"
)

// instructionsKey is opencode's setting that lists further files to load.
const instructionsKey = "instructions"

// opencodeFile returns the name and the content of the project's settings for opencode.
func (w *wirer) opencodeFile() (name, content string) {
	name = cmp.Or(w.model().first(".", []string{opencodeJSONC, opencodeJSON}), opencodeJSON)
	return name, w.model().read(name).content
}

// addInstruction lists the memory file in opencode's settings.
func (w *wirer) addInstruction(agent *Agent) {
	name, content := w.opencodeFile()
	changed, err := jsonfile.Append(content, strconv.Quote(w.cfg.Memory), instructionsKey)
	if err != nil || !w.try(name, changed, func() bool { return w.loads(agent) }) {
		w.warn("add %s to `%s` in %s, so that %s gets it", w.cfg.Memory, instructionsKey, name, agent.Title)
	}
}

// moveInstruction lists the memory file in the place of a former name of it.
func (w *wirer) moveInstruction(former []string) {
	w.editInstruction(former, func(content, index string) (string, error) {
		return jsonfile.Set(content, strconv.Quote(w.cfg.Memory), instructionsKey, index)
	})
}

// dropInstruction takes the memory file off the list.
func (w *wirer) dropInstruction() {
	w.editInstruction([]string{w.cfg.Memory}, func(content, index string) (string, error) {
		return jsonfile.Remove(content, instructionsKey, index)
	})
}

// editInstruction changes the item of the list that is one of the paths, if there is one.
func (w *wirer) editInstruction(paths []string, edit func(content, index string) (string, error)) {
	name, content := w.opencodeFile()
	settings, err := jsonfile.Decode[opencodeSettings](content)
	index := slices.IndexFunc(settings.Instructions, func(item string) bool { return slices.Contains(paths, item) })
	if err != nil || index < 0 {
		return
	}
	if changed, err := edit(content, strconv.Itoa(index)); err == nil {
		w.try(name, changed, func() bool { return true })
	}
}
