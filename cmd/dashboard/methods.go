package main

import (
	"cmp"
	"fmt"
	"strings"

	"lowdim/internal/compute"
	"lowdim/internal/compute/catalog"
)

type methodsCommand struct{}

func (methodsCommand) Run(c console) error {
	var lines []string
	for _, m := range catalog.Methods {
		lines = append(lines, fmt.Sprintf("%s: %s (%s)", m.Name, m.Title, traits(m.Traits)), "  "+m.Idea)
		for _, p := range m.Params {
			lines = append(lines,
				fmt.Sprintf("    %s\t%s", p.Name, p.Help),
				fmt.Sprintf("\tTakes %s. Default: %s.", p.Range(), cmp.Or(compute.FormatValue(p.Default), "automatic")))
		}
		lines = append(lines, "")
	}
	return printColumns(c.out, append(lines, "Name a method as name or name:key=value,key=value, such as kpca:kernel=poly,degree=2."))
}

func traits(t compute.Traits) string {
	words := []string{"nonlinear"}
	if t.Linear {
		words[0] = "linear"
	}
	if t.Supervised {
		words = append(words, "needs a label")
	}
	return strings.Join(words, ", ")
}
