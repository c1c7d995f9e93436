package quality

import (
	"context"
	"slices"

	"gonum.org/v1/gonum/mat"

	"lowdim/internal/compute"
	"lowdim/internal/compute/linalg"
	"lowdim/internal/compute/neighbors"
	"lowdim/internal/fault"
)

const (
	voters = 5
	folds  = 5
)

// measureLabels tests about size rows. It returns no accuracy, and a note, where there is none to measure.
func measureLabels(ctx context.Context, s Subject, size int) (accuracy *float64, note string, err error) {
	members := slices.DeleteFunc(s.Labels.Members(), func(rows []int) bool { return len(rows) == 0 })
	if len(members) < 2 {
		return nil, "There is no label score, because there is only one class.", nil
	}
	labelled := slices.Concat(members...)
	slices.Sort(labelled)

	var p poll
	if s.Refit == nil {
		err = p.leaveOneOut(ctx, s, labelled, size)
	} else {
		note = "This picture has seen the labels. Its label score comes from fitting again with the tested rows' labels hidden."
		err = p.crossValidate(ctx, s, labelled, stratify(members, s.Seed), size)
	}
	if kind, _ := fault.Describe(err); kind == fault.Invalid {
		return nil, "There is no label score, because the method cannot be fitted with a fifth of the labels hidden.", nil
	}
	if err != nil {
		return nil, "", err
	}
	return new(float64(p.right) / float64(p.tested)), note, nil
}

// poll counts the rows whose neighbours' vote gives their label.
type poll struct{ right, tested int }

// leaveOneOut suits a method that saw no labels: every other row can vote.
func (p *poll) leaveOneOut(ctx context.Context, s Subject, labelled []int, size int) error {
	tested := compute.Sample(s.Seed, len(labelled), size)
	space := neighbors.NewSpace(linalg.SelectRows(s.Coordinates, labelled))
	graph, err := space.Nearest(ctx, tested, min(voters, len(labelled)-1), func(float64) {})
	if err != nil {
		return err
	}
	for i, place := range tested {
		p.vote(s.Labels, labelled[place], graph, i, labelled)
	}
	return nil
}

// crossValidate hides each fold in turn, until enough rows are tested. Only rows that kept their label vote.
func (p *poll) crossValidate(ctx context.Context, s Subject, labelled []int, hiddenSets [][]int, size int) error {
	for _, hidden := range hiddenSets {
		if p.tested >= size {
			break
		}
		coordinates, err := s.Refit(ctx, hidden)
		if err != nil {
			return err
		}
		seen := slices.DeleteFunc(slices.Clone(labelled), func(row int) bool {
			_, found := slices.BinarySearch(hidden, row)
			return found
		})
		var tested []int
		for _, i := range compute.Sample(s.Seed, len(hidden), size) {
			tested = append(tested, hidden[i])
		}
		if err := p.voteAmong(ctx, s.Labels, coordinates, tested, seen); err != nil {
			return err
		}
	}
	return nil
}

func (p *poll) voteAmong(ctx context.Context, labels *compute.Labels, coordinates *mat.Dense, tested, seen []int) error {
	space := neighbors.NewSpace(linalg.SelectRows(coordinates, seen))
	graph, err := space.NearestTo(ctx, linalg.SelectRows(coordinates, tested), min(voters, len(seen)))
	if err != nil {
		return err
	}
	for i, row := range tested {
		p.vote(labels, row, graph, i, seen)
	}
	return nil
}

// vote tests a row against its neighbours, which graph.Of(i) gives as places in electorate.
// Of classes with equally many votes, the one with the nearest voter wins.
func (p *poll) vote(labels *compute.Labels, row int, graph neighbors.Graph, i int, electorate []int) {
	nearest, _ := graph.Of(i)
	winner, most := int32(compute.Unlabelled), 0
	for _, a := range nearest {
		class, votes := labels.Codes[electorate[a]], 0
		for _, b := range nearest {
			if labels.Codes[electorate[b]] == class {
				votes++
			}
		}
		if votes > most {
			winner, most = class, votes
		}
	}
	p.tested++
	if winner == labels.Codes[row] {
		p.right++
	}
}

// stratify deals each class's rows round the folds at random, and returns the folds that got any, each ascending.
// A row that is alone in its class is never hidden, since nothing could then name its class.
func stratify(members [][]int, seed uint64) [][]int {
	sets, rng, dealt := make([][]int, folds), compute.Random(seed), 0
	for _, rows := range members {
		if len(rows) == 1 {
			continue
		}
		for _, i := range rng.Perm(len(rows)) {
			sets[dealt%folds] = append(sets[dealt%folds], rows[i])
			dealt++
		}
	}
	for _, set := range sets {
		slices.Sort(set)
	}
	return sets[:min(dealt, folds)]
}
