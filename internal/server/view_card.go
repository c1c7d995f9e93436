package server

import (
	"cmp"
	"fmt"
	"strings"

	"lowdim/internal/analysis"
	"lowdim/internal/compute"
	"lowdim/internal/compute/catalog"
	"lowdim/internal/compute/quality"
	"lowdim/internal/plots"
	"lowdim/internal/session"
	"lowdim/internal/store"
	"lowdim/web/templates"
)

var stateWords = map[analysis.State]string{analysis.Queued: "Waiting for its turn", analysis.Cancelled: "Cancelled"}

func cardView(board session.Board, card store.Card) (templates.Card, error) {
	spec, err := catalog.Parse(card.Spec)
	if err != nil {
		return templates.Card{}, err
	}
	run := card.Run
	view := templates.Card{
		ID: card.ID, Title: spec.Method.Title, Idea: spec.Method.Idea, Spec: card.Spec, Changes: strings.Join(spec.Changes(), ", "),
		State: string(run.State), Pending: run.State.Pending(), Status: cmp.Or(run.Error, run.Stage, stateWords[run.State]), Progress: run.Progress,
	}
	if board.SharedFrom == "" {
		view.URL, view.Fields = owner.page+board.ID+"/cards/"+card.ID, fieldsView(spec)
	}
	if run.State != analysis.Done {
		return view, nil
	}

	digest, files := run.Digest, filesOf(board, run)
	view.Time, view.Scores = duration(digest.Seconds), scoresView(digest.Scores, guessingAccuracy(board.Description.Classes))
	view.Notes = append([]string{"Run with " + used(spec.Method, digest.Params) + "."}, digest.Notes...)
	if spec.Method.Traits.Supervised {
		view.Badges = append(view.Badges, "saw the labels")
	}
	if k := digest.Params.Int("k"); k > 2 {
		view.Badges = append(view.Badges, fmt.Sprintf("scored in %d dimensions", k))
	}
	if digest.Approximation != "" {
		view.Badges = append(view.Badges, digest.Approximation)
	}
	view.Downloads = []templates.Download{{Title: "Coordinates (CSV)", URL: files.embedding(), FileName: spec.Method.Name + ".csv"}}
	for _, v := range digest.Views {
		bare := files.chart(v.Name, plots.SVG) + "?bare=true"
		view.Views = append(view.Views, templates.View{Title: v.Title, Image: templates.Image{Light: bare, Dark: bare + "&dark=true", Alt: v.Alt}})
		view.Downloads = append(view.Downloads, templates.Download{
			Title: v.Title + " (PNG)", URL: files.chart(v.Name, plots.PNG), FileName: spec.Method.Name + "-" + v.Name + ".png",
		})
	}
	return view, nil
}

func duration(seconds float64) string {
	if seconds < 1 {
		return fmt.Sprintf("%.0f ms", max(1, 1000*seconds))
	}
	return fmt.Sprintf("%.1f s", seconds)
}

// used lists the values of a finished run, rounded for reading.
func used(method *compute.Method, params compute.Params) string {
	var values []string
	for _, p := range method.Params {
		if number, ok := params[p.Name].(float64); ok {
			values = append(values, fmt.Sprintf("%s = %.6g", p.Name, number))
		} else if params.Has(p.Name) {
			values = append(values, p.Name+" = "+params.Text(p.Name))
		}
	}
	return strings.Join(values, ", ")
}

func fieldsView(spec compute.Spec) []templates.Field {
	var fields []templates.Field
	for _, p := range spec.Method.Params {
		if p.Fixed() {
			continue
		}
		field := templates.Field{
			Name: p.Name, Title: p.Title, Help: p.Help,
			Value: spec.Params.Text(p.Name), Placeholder: cmp.Or(compute.FormatValue(p.Default), "auto"),
			Min: compute.FormatValue(p.Min), Max: compute.FormatValue(p.Max), Step: "any",
		}
		if p.Choices != nil {
			field.Options = selecting(field.Value, plainOptions(p.Choices))
		}
		if p.Whole {
			field.Step = "1"
		}
		fields = append(fields, field)
	}
	return fields
}

var (
	trustworthiness = templates.ScoreHelp{
		Plain: "Shows true neighbours", Name: "trustworthiness",
		Help: "Are points that sit together in the picture really alike? Trustworthiness is 1 if they all are, and about 0.5 for a random picture.",
	}
	continuity = templates.ScoreHelp{
		Plain: "Keeps neighbours together", Name: "continuity",
		Help: "Do rows that are alike stay together in the picture? Continuity is 1 if they all do, and about 0.5 for a random picture.",
	}
	stress = templates.ScoreHelp{
		Plain: "Keeps distances", Name: "stress",
		Help: "Does twice as far in the picture mean twice as different? Stress is the distortion, so here 0 is perfect and lower is better.",
	}
	accuracy = templates.ScoreHelp{
		Plain: "Tells classes apart", Name: "accuracy",
		Help: "How often do a point's five nearest neighbours guess its label? Only labels that the method never saw are tested. The bar starts at always guessing the largest class.",
	}
	scoreGuide = []templates.ScoreHelp{trustworthiness, continuity, stress, accuracy}
)

// guessingAccuracy is what always naming the largest class would score.
func guessingAccuracy(classes []analysis.Class) float64 {
	var largest, total int
	for _, class := range classes {
		largest, total = max(largest, class.Rows), total+class.Rows
	}
	return float64(largest) / float64(max(total, 1))
}

// scoresView starts the bars where no picture at all would be: at ½ for neighbours, and at guessing for labels.
func scoresView(s *quality.Scores, guessing float64) []templates.Score {
	var scores []templates.Score
	add := func(help templates.ScoreHelp, value string, merit float64) {
		scores = append(scores, templates.Score{ScoreHelp: help, Value: value, Merit: max(merit, 0)})
	}
	if s.Trustworthiness != nil {
		add(trustworthiness, fmt.Sprintf("%.3f", *s.Trustworthiness), 2**s.Trustworthiness-1)
		add(continuity, fmt.Sprintf("%.3f", *s.Continuity), 2**s.Continuity-1)
	}
	add(stress, fmt.Sprintf("%.3f", s.Stress), 1-s.Stress)
	if s.LabelAccuracy != nil {
		help := accuracy
		if guessing > 0.7 { // enough to flatter any picture
			help.Name = fmt.Sprintf("guessing gets %.0f%%", 100*guessing)
		}
		add(help, fmt.Sprintf("%.1f%%", 100**s.LabelAccuracy), (*s.LabelAccuracy-guessing)/(1-guessing))
	}
	return scores
}
