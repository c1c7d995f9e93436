// Package templates renders the pages. Its view structs hold text that is ready to show, and decide nothing.
package templates

//go:generate go tool templ generate

// Home is the first page.
type Home struct {
	// Problem says why an upload was refused.
	Problem string
	// Limit is LimitBytes in words, and TooLarge what to say of a file past it.
	Limit, TooLarge string
	LimitBytes      int64
	Reading         Reading
	Samples         []Sample
	Recent          []Recent
}

// Option is an entry of a drop-down list.
type Option struct {
	Value, Title string
	Selected     bool
}

// Reading holds the options for reading a file.
type Reading struct {
	Choices  []Choice
	Switches []Switch
}

// Choice is a labelled drop-down list.
type Choice struct {
	Name, Title string
	Options     []Option
}

// Switch is a labelled check box.
type Switch struct {
	Name, Title string
	On          bool
}

// Data is a dataset's page.
type Data struct {
	// Query names the columns on show, and follows the address of each form.
	URL, Query  string
	Name, Facts string
	// Problem says why a change was refused, and Obstacle why the table cannot be compared as it stands.
	Problem, Obstacle string

	Reading                        Reading
	LooksTransposed, HasLabelsFile bool
	Labels, Scalings, Fills        []Option
	OneHot                         bool
	Classes                        []LegendEntry
	Notes                          []string

	Search, Shown string
	Pages         []Page
	Columns       []Column
}

// Page is a link to other columns.
type Page struct{ Title, URL string }

// Column is one column at a glance. Bars is SVG path data in a box of 100 × 100.
type Column struct {
	Name, Type, Role     string
	Types, Roles         []Option
	Bars, Range, Missing string
	Cells                []string
}

// Image is a chart in both colour schemes.
type Image struct{ Light, Dark, Alt string }

// Sample is the tile of a built-in data set.
type Sample struct {
	URL, Title, Blurb string
	Thumbnail         Image
}

// Recent is a line in the list of the visitor's work.
type Recent struct{ URL, Name, Facts string }

// Board is a comparison, or a share of one.
type Board struct {
	URL                 string
	Name, Facts, Credit string
	Notes               []string
	Label               string
	Legend              []LegendEntry
	Cards               []Card
	Guide               []ScoreHelp
	// Pending is set while any card will change by itself.
	Pending bool
	// Controls is nil on a share.
	Controls *Controls
}

// Controls is what only the owner of a comparison gets.
type Controls struct {
	DataURL          string
	Labels, Scalings []Option
	Seed             string
	Methods          []Addable
	Links            Links
}

// Addable is a method that can be added, unless there is an Obstacle.
type Addable struct{ Name, Title, Obstacle string }

// Links lists the shares of a comparison.
type Links struct {
	Items []Link
	// Local is set when the address means nothing on another computer.
	Local bool
}

// Link is one share.
type Link struct{ URL, RevokeURL, Made string }

// LegendEntry is one class. Marker is SVG path data.
type LegendEntry struct {
	Name, Rows, Marker, Light, Dark string
	// Share is its part of all rows.
	Share float64
}

// Card is one run.
type Card struct {
	ID string
	// URL takes changes to the card, and is empty on a share.
	URL               string
	Title, Idea, Spec string
	Changes           string
	Badges            []string
	// State is queued, running, done, failed or cancelled.
	State    string
	Pending  bool
	Status   string
	Progress float64

	Time      string
	Views     []View
	Scores    []Score
	Notes     []string
	Downloads []Download
	Fields    []Field
}

// View is one of a card's charts.
type View struct {
	Title string
	Image Image
}

// ScoreHelp explains a score: in plain words, by its name, and at length.
type ScoreHelp struct{ Plain, Name, Help string }

// Score is a line of the scorecard. Merit runs from 0, useless, to 1, perfect.
type Score struct {
	ScoreHelp
	Value string
	Merit float64
}

// Download is a file to take away.
type Download struct{ Title, URL, FileName string }

// Field edits one parameter: from a list if it has Options, and otherwise as a number.
type Field struct {
	Name, Title, Help  string
	Options            []Option
	Value, Placeholder string
	Min, Max, Step     string
}
