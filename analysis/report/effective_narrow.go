package report

import (
	"settings-ls/analysis/settings"
)

// LayerNames returns, by path, the layer of each file that is alone in it, and so can go by that name.
func LayerNames(documents []*settings.Document) map[string]string {
	count := map[settings.Layer]int{}
	for _, d := range documents {
		count[d.Layer]++
	}
	names := map[string]string{}
	for _, d := range documents {
		if count[d.Layer] == 1 {
			names[d.Path] = d.Layer.String()
		}
	}
	return names
}

// sourcesFirst moves the place at the end of each row that has one to a column at the start.
func sourcesFirst(rows [][]string) [][]string {
	for i, row := range rows {
		if rows[i] = []string{"", row[0]}; len(row) > 1 {
			rows[i][0] = row[1]
		}
	}
	return rows
}
