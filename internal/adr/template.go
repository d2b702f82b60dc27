package adr

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"ctxjournal/internal/text"
)

// template is the shape of a folder's records.
type template struct {
	header     []headerLine // the front matter, or in AsciiDoc the attributes
	hasHeading bool         // false where the title stands only in the front matter
	numbering  numbering    // of the title
	tableHead  string       // above the labels, where they are a table's rows
	labels     []headerLine // the status and the date, below the title
	sections   []section
	accepted   string // the status of a new record
	keepsEmpty bool   // a section that the commit has no words for stays, and says so
}

// headerLine is a line that gives one value, between lead and tail. With no role, it is the same in every record and lead is all of it.
type headerLine struct {
	role       role
	lead, tail string
	numbering  numbering
}

// section is a heading below the title.
type section struct {
	role    role
	level   int
	heading string
}

// numbering is how a record's number is written before or in place of its title. Its width is 0 where it is not.
type numbering struct {
	prefix, gap string
	width       int
}

var (
	numberPlaceholder = text.Pattern(`[{\[<]+(?i:\s*(?:adr[-_ ]?)?(?:number|num|id|index|[nx#]+)\s*)[}\]>]+|\bNUMBER\b|(?:NN+|XX+|###+|\bN|\bX)\b`)
	repeatedMark      = text.Pattern(`(?i)nn+|xx+|##+`)
	numberAlone       = text.Pattern(`^((?i:[a-z]{1,4}[-_ ]?)?)(\d+)$`)
	optionalHeading   = text.Pattern(`(?i)\((?:optional|if |required when)|<!--\s*optional|[{\[<]`)
	optionalComment   = text.Pattern(`(?i)^(?:<!--|//).*\boptional\b`)
	tableRule         = text.Pattern(`^\|?[ :]*-[ :|-]*$`)
	bullet            = text.Pattern(`^[-*+] +`)
)

// numberingOf reads the start of a title, or a number that stands alone. A template's placeholder counts as a number.
func numberingOf(words string) numbering {
	words = numberPlaceholder().ReplaceAllStringFunc(words, func(mark string) string {
		return strings.Repeat("0", max(1, len(repeatedMark().FindString(mark))))
	})
	if parts := titleNumber().FindStringSubmatch(words); parts != nil {
		return numbering{parts[1], parts[3] + parts[6], len(parts[2] + parts[5])}
	}
	if parts := numberAlone().FindStringSubmatch(words); parts != nil {
		return numbering{prefix: parts[1], width: len(parts[2])}
	}
	return numbering{}
}

// loadTemplate reads the project's template file, and the latest record, which shows what stands in place of its placeholders.
func (f *Folder) loadTemplate() (*template, error) {
	if f.template != nil {
		return f.template, nil
	}
	latest := split("", "")
	if f.naming.latest != "" {
		content, _, err := readIfFile(f.from, path.Join(f.Dir, f.naming.latest))
		if err != nil {
			return nil, err
		}
		latest = split(f.naming.latest, content)
	}
	model, found, err := f.templateFile()
	if err != nil {
		return nil, err
	}
	if !found {
		model = latest
	}
	f.template = templateOf(model, latest, found)
	return f.template, nil
}

// templateFile looks in the folder, in its folder of templates, and beside it under a name that says what it is for.
func (f *Folder) templateFile() (model document, found bool, err error) {
	parent := path.Dir(f.Dir)
	inside := []string{f.Dir, path.Join(f.Dir, "templates"), path.Join(f.Dir, "_templates")}
	for _, dir := range append(inside, parent, path.Join(parent, "templates")) {
		names, err := listIfFolder(f.from, dir)
		if err != nil {
			return model, false, err
		}
		slices.SortStableFunc(names, func(a, b string) int { return len(a) - len(b) }) // the plain one before its variants
		for _, name := range names {
			isForRecords := slices.Contains(inside, dir) || mayNameRecords(name)
			if !isTemplate(name) || !isForRecords || isAdoc(name) != isAdoc(f.naming.extension) {
				continue
			}
			content, _, err := readIfFile(f.from, path.Join(dir, name))
			if err != nil {
				return model, false, err
			}
			model = split(name, content)
			if len(model.sections()) > 0 {
				return model, true, nil
			}
		}
	}
	return model, false, nil
}

// templateOf returns the shape of a model: the template file, or else the latest record. What that does not show follows Nygard's template.
func templateOf(model, latest document, isTemplateFile bool) *template {
	t := &template{header: model.headerLines(latest, isTemplateFile), sections: model.sections()}
	shown := latest
	if len(latest.lines) == 0 {
		shown = model
	}
	at, title := shown.title()
	t.numbering = numberingOf(title)
	if t.numbering.gap == "" {
		t.numbering = numbering{}
	}
	t.hasHeading = at >= 0 || !hasLine(t.header, titleRole)
	t.accepted = Accepted.inCaseOf(strings.TrimLeft(cmp.Or(shown.value(statusRole), model.value(statusRole)), "[{<( "))
	t.readLabels(model)
	// Without a section that is known to be the decision's, any other might be it, and must not be called empty.
	t.keepsEmpty = isTemplateFile && t.hasSection(decisionRole)
	if !t.keepsEmpty {
		t.sections = slices.DeleteFunc(t.sections, func(s section) bool { return s.role == noRole || s.role == consequencesRole })
	}
	t.addMissingParts()
	return t
}

func hasLine(lines []headerLine, r role) bool {
	return slices.ContainsFunc(lines, func(l headerLine) bool { return l.role == r })
}

func (t *template) hasSection(r role) bool {
	return slices.ContainsFunc(t.sections, func(s section) bool { return s.role == r })
}

// readLabels takes the lines that give the status and the date. A date that the model lacks is labelled as its status is.
func (t *template) readLabels(model document) {
	fields := slices.Concat(model.fields(statusRole), model.fields(dateRole))
	slices.SortFunc(fields, func(a, b field) int { return a.line - b.line })
	for _, f := range fields {
		if f.label == "" || model.lines[f.line].place == inFrontMatter {
			continue
		}
		label := headerLine{role: f.role, lead: strings.TrimRight(f.label, " \t") + " "}
		if f.label[0] == '|' {
			t.tableHead = model.tableHead(f.line)
			if t.tableHead == "" {
				continue
			}
			label.tail = " |"
		}
		t.labels = append(t.labels, label)
	}
}

// tableHead returns the first two lines of the Markdown table that has a row on line i, or "".
func (d document) tableHead(i int) string {
	for ; i > 0 && strings.HasPrefix(d.lines[i].text, "|"); i-- {
		if r, _, _ := labelOf(d.lines[i-1].text); r == noRole && tableRule().MatchString(d.lines[i].text) {
			return d.lines[i-1].text + "\n" + d.lines[i].text
		}
	}
	return ""
}

// addMissingParts gives the template a place for each thing that a record must say: status, date, decision and context.
func (t *template) addMissingParts() {
	has := func(r role) bool { return hasLine(t.header, r) || hasLine(t.labels, r) || t.hasSection(r) }
	if !has(statusRole) {
		t.sections = slices.Insert(t.sections, 0, section{statusRole, 2, "Status"})
	}
	toDate := strings.NewReplacer("Status", "Date", "status", "date", "STATUS", "DATE")
	switch inHeader := slices.IndexFunc(t.header, func(l headerLine) bool { return l.role == statusRole }); {
	case has(dateRole):
	case inHeader >= 0 && toDate.Replace(t.header[inHeader].lead) != t.header[inHeader].lead:
		t.header = slices.Insert(t.header, inHeader+1, headerLine{role: dateRole, lead: toDate.Replace(t.header[inHeader].lead)})
	case len(t.labels) > 0 && toDate.Replace(t.labels[0].lead) != t.labels[0].lead:
		t.labels = append(t.labels, headerLine{role: dateRole, lead: toDate.Replace(t.labels[0].lead), tail: t.labels[0].tail})
	case t.tableHead == "":
		t.labels = append(t.labels, headerLine{role: dateRole, lead: "Date: "})
	}
	if !t.hasSection(decisionRole) {
		t.sections = append(t.sections, section{decisionRole, 2, "Decision"})
	}
	if t.hasSection(contextRole) {
		return
	}
	if reason := slices.IndexFunc(t.sections, func(s section) bool { return s.role == reasonRole }); reason >= 0 {
		t.sections[reason].role = contextRole
		return
	}
	decision := slices.IndexFunc(t.sections, func(s section) bool { return s.role == decisionRole })
	t.sections = slices.Insert(t.sections, decision, section{contextRole, t.sections[decision].level, "Context"})
}

// sections lists the headings at the highest level below the title, less those that a template marks as optional.
func (d document) sections() []section {
	var all []section
	title, _ := d.title()
	top, seen, previous := 6, map[role]bool{}, ""
	for i, l := range d.lines {
		continuesHeading := i > 0 && d.lines[i-1].heading == l.heading
		if l.level > 0 && i > title && !continuesHeading {
			s := section{roleOf(l.heading), l.level, l.heading}
			isOptional := optionalHeading().MatchString(l.heading) || optionalComment().MatchString(previous)
			if s.role == titleRole || s.role == numberRole || seen[s.role] {
				s.role = noRole
			}
			top = min(top, l.level)
			if !isOptional && s.role != metadataRole && l.level == top {
				all, seen[s.role] = append(all, s), true
			}
		}
		if strings.TrimSpace(l.text) != "" {
			previous = l.text
		}
	}
	return slices.DeleteFunc(all, func(s section) bool { return s.level > top })
}

var headerEntry = text.Pattern(`^(:?([\w-]+):)(?:[ \t]+(.*?))?[ \t]*$`)

// headerLines lists the lines of the front matter that a new record can have: those whose value the commit gives,
// and those that a template file and the latest record agree on.
func (d document) headerLines(latest document, isTemplateFile bool) []headerLine {
	inLatest := map[string]string{}
	for _, l := range latest.lines {
		if parts := headerEntry().FindStringSubmatch(l.text); parts != nil && l.place == inFrontMatter {
			inLatest[parts[2]] = parts[3]
		}
	}
	var header []headerLine
	for _, l := range d.lines {
		parts := headerEntry().FindStringSubmatch(l.text)
		if parts == nil || l.place != inFrontMatter {
			continue
		}
		key, value := parts[2], parts[3]
		entry := headerLine{role: roleOf(key), lead: parts[1] + " ", numbering: numberingOf(strings.Trim(cmp.Or(inLatest[key], value), `"'`))}
		isOneLine := value != "" && !text.HasPrefix(value, "|", ">")
		isShared := isTemplateFile && isOneLine && value == inLatest[key]
		switch {
		case entry.role == statusRole, entry.role == dateRole, entry.role == titleRole, entry.role == numberRole && entry.numbering.width > 0:
			header = append(header, entry)
		case isShared:
			header = append(header, headerLine{lead: l.text})
		}
	}
	return header
}
