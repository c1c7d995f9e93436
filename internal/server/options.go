package server

import (
	"cmp"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"lowdim/internal/fault"
	"lowdim/internal/ingest"
	"lowdim/web/templates"
)

// readingOptions reads the fields that say how to read a file. They are named as in the options' JSON.
func readingOptions(values url.Values) (ingest.Options, error) {
	o := ingest.Options{Text: values["text"], Numeric: values["numeric"]}
	words := map[string]*string{
		"encoding": &o.Encoding, "separator": &o.Separator, "header": &o.Header, "decimal": &o.Decimal, "sheet": &o.Sheet, "image_side": &o.ImageSide,
	}
	switches := map[string]*bool{"transpose": &o.Transpose, "keep_totals": &o.KeepTotals, "by_position": &o.ByPosition}
	for _, name := range slices.Sorted(maps.Keys(values)) {
		var err error
		switch value := values.Get(name); {
		case words[name] != nil:
			*words[name] = value
		case switches[name] != nil:
			if *switches[name], err = strconv.ParseBool(value); err != nil {
				return o, fault.New(fault.Invalid, "%s must be true or false, not %q.", name, value)
			}
		case name != "text" && name != "numeric":
			known := slices.Concat(slices.Sorted(maps.Keys(words)), slices.Sorted(maps.Keys(switches)))
			return o, fault.New(fault.Invalid, "There is no reading option %q. There are %s, numeric and text.", name, strings.Join(known, ", "))
		}
	}
	return o, nil
}

// encodings lists the ones that spreadsheets commonly save in. The API takes any that a browser knows.
var encodings = []templates.Option{
	{Value: "", Title: "Unicode (UTF-8)"},
	{Value: "windows-1252", Title: "Western (Windows-1252)"},
	{Value: "windows-1250", Title: "Central European (Windows-1250)"},
	{Value: "windows-1251", Title: "Cyrillic (Windows-1251)"},
	{Value: "macintosh", Title: "Western (Mac OS Roman)"},
	{Value: "gb18030", Title: "Simplified Chinese (GB 18030)"},
	{Value: "big5", Title: "Traditional Chinese (Big5)"},
	{Value: "shift_jis", Title: "Japanese (Shift JIS)"},
	{Value: "euc-kr", Title: "Korean (EUC-KR)"},
	{Value: "utf-16le", Title: "Unicode (UTF-16LE)"},
}

// headerLines is how far down a header can be chosen from the list.
const headerLines = 30

// readingView offers the options that apply to a file. Before there is one, found is nil and it offers them all.
func readingView(asked ingest.Options, found *ingest.Reading) templates.Reading {
	r := cmp.Or(found, &ingest.Reading{HasEncoding: true, CanTranspose: true, HasLabels: true})
	var view templates.Reading
	choice := func(name, title, asked, used string, options []templates.Option) {
		if found != nil && used == "" {
			return
		}
		automatic := templates.Option{Title: "Automatic"}
		if i := slices.IndexFunc(options, func(o templates.Option) bool { return o.Value == used }); i >= 0 && asked == "" {
			automatic.Title = options[i].Title + " (found)"
		}
		view.Choices = append(view.Choices, templates.Choice{Name: name, Title: title, Options: selecting(asked, append([]templates.Option{automatic}, options...))})
	}

	headers := []templates.Option{{Value: "none", Title: "None"}}
	for line := range headerLines {
		headers = append(headers, templates.Option{Value: strconv.Itoa(line + 1), Title: "Line " + strconv.Itoa(line+1)})
	}
	if len(r.Sheets) > 1 {
		choice("sheet", "Sheet", asked.Sheet, r.Sheet, plainOptions(r.Sheets))
	}
	choice("separator", "Separator", asked.Separator, r.Separator, titledOptions(ingest.Separators))
	choice("header", "Header", asked.Header, r.Header, headers)
	choice("decimal", "Decimal mark", asked.Decimal, r.Decimal, titledOptions(ingest.Decimals))
	choice("image_side", "Image side, in pixels", asked.ImageSide, r.ImageSide, plainOptions([]string{"16", "32", "64", "128", "256", "512"}))
	if r.HasEncoding {
		view.Choices = append(view.Choices, templates.Choice{Name: "encoding", Title: "Encoding", Options: selecting(asked.Encoding, encodings)})
	}
	if r.CanTranspose {
		view.Switches = append(view.Switches, templates.Switch{Name: "transpose", Title: "Transpose: the samples are in columns", On: asked.Transpose})
	}
	if r.DroppedTotals || asked.KeepTotals {
		view.Switches = append(view.Switches, templates.Switch{Name: "keep_totals", Title: "Keep the totals as data", On: asked.KeepTotals})
	}
	if r.HasLabels {
		view.Switches = append(view.Switches, templates.Switch{Name: "by_position", Title: "Join the labels by position, not by id", On: asked.ByPosition})
	}
	return view
}

func plainOptions(values []string) []templates.Option {
	var options []templates.Option
	for _, value := range values {
		options = append(options, templates.Option{Value: value, Title: value})
	}
	return options
}

// titledOptions shows lower-case English words with a capital.
func titledOptions[S ~string](values []S) []templates.Option {
	var options []templates.Option
	for _, value := range values {
		options = append(options, templates.Option{Value: string(value), Title: strings.ToUpper(string(value[:1])) + string(value[1:])})
	}
	return options
}

// selecting returns a copy of the options in which the one with the given value is selected. It adds that one if it must.
func selecting(value string, options []templates.Option) []templates.Option {
	options = slices.Clone(options)
	i := slices.IndexFunc(options, func(o templates.Option) bool { return o.Value == value })
	if i < 0 {
		return append(options, templates.Option{Value: value, Title: value, Selected: true})
	}
	options[i].Selected = true
	return options
}
