package server

import (
	"context"
	"net/netip"
	"net/url"
	"strconv"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"

	"lowdim/internal/analysis"
	"lowdim/internal/compute"
	"lowdim/internal/compute/catalog"
	"lowdim/internal/compute/prep"
	"lowdim/internal/plots"
	"lowdim/internal/session"
	"lowdim/internal/store"
	"lowdim/web/templates"
)

func boardView(board session.Board) (templates.Board, error) {
	d := board.Description
	view := templates.Board{
		URL: audienceOf(board).page + board.ID, Name: board.Dataset.Name, Credit: board.Dataset.Credit,
		Facts: facts(d), Notes: d.Notes, Label: d.Label, Legend: legendView(d), Guide: scoreGuide,
	}
	for _, card := range board.Cards {
		c, err := cardView(board, card)
		if err != nil {
			return view, err
		}
		view.Cards, view.Pending = append(view.Cards, c), view.Pending || c.Pending
	}
	return view, nil
}

func facts(d analysis.Description) string {
	return counted(d.Rows, "row") + " · " + counted(d.Features, "feature")
}

func counted(n int, thing string) string {
	return humanize.Comma(int64(n)) + " " + english.PluralWord(n, thing, "")
}

func legendView(d analysis.Description) []templates.LegendEntry {
	var legend []templates.LegendEntry
	unlabelled := d.Rows
	add := func(class int, name string, rows int) {
		light, marker := plots.Swatch(class, false)
		dark, _ := plots.Swatch(class, true)
		legend = append(legend, templates.LegendEntry{Name: name, Rows: humanize.Comma(int64(rows)), Marker: marker, Light: light, Dark: dark, Share: float64(rows) / float64(d.Rows)})
		unlabelled -= rows
	}
	for i, class := range d.Classes {
		add(i, class.Name, class.Rows)
	}
	if len(legend) > 0 && unlabelled > 0 {
		add(compute.Unlabelled, "no label", unlabelled)
	}
	return legend
}

func controlsView(board session.Board) *templates.Controls {
	d := board.Description
	controls := &templates.Controls{
		DataURL:  dataPage + board.Dataset.ID,
		Labels:   labelOptions(d.Label, board.Source.Outline),
		Scalings: scalingOptions(d.Scale),
		Seed:     strconv.FormatUint(d.Seed, 10),
	}
	for _, m := range catalog.Methods {
		addable := templates.Addable{Name: m.Name, Title: m.Title}
		if err := m.Accepts(d.Shape()); err != nil {
			addable.Obstacle = err.Error()
		}
		controls.Methods = append(controls.Methods, addable)
	}
	return controls
}

func labelOptions(label string, outline store.Outline) []templates.Option {
	return selecting(label, append([]templates.Option{{Title: "No label"}}, plainOptions(outline.LabelChoices)...))
}

func scalingOptions(scale string) []templates.Option {
	var options []templates.Option
	for _, s := range prep.Scalings {
		options = append(options, templates.Option{Value: s.Name, Title: s.Title})
	}
	return selecting(scale, options)
}

func linksView(ctx context.Context, v visit, id string) (templates.Links, error) {
	shares, err := v.Shares(ctx, id)
	links := templates.Links{Local: isLoopback(v.origin)}
	for _, share := range shares {
		links.Items = append(links.Items, templates.Link{
			URL: v.origin + viewer.page + share.ID, RevokeURL: owner.page + id + "/shares/" + share.ID + "/revoke",
			Made: "Made " + humanize.Time(time.UnixMilli(share.Created)),
		})
	}
	return links, err
}

func isLoopback(origin string) bool {
	address, err := url.Parse(origin)
	if err != nil {
		return false
	}
	ip, _ := netip.ParseAddr(address.Hostname())
	return address.Hostname() == "localhost" || ip.IsLoopback() || ip.IsUnspecified()
}
