package main

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	fencedBlock  = regexp.MustCompile("(?ms)^```.*?^```")
	markdownLink = regexp.MustCompile(`\]\(([^)\s]+)\)`)
	headingLine  = regexp.MustCompile(`(?m)^#+ (.*)$`)
	notInAnchor  = regexp.MustCompile(`[^\pL\pN _-]`)
)

// TestLinks checks that each link in the manual leads to a file, and to a heading if it names one.
func TestLinks(t *testing.T) {
	t.Parallel()
	pages, err := filepath.Glob("../../docs/*.md")
	must(t, err)
	for _, page := range append(pages, "../../README.md") {
		for _, match := range markdownLink.FindAllStringSubmatch(proseOf(t, page), -1) {
			if link := match[1]; !strings.Contains(link, "://") {
				checkLink(t, page, link)
			}
		}
	}
}

func checkLink(t *testing.T, page, link string) {
	t.Helper()
	file, anchor, hasAnchor := strings.Cut(link, "#")
	target := page
	if file != "" {
		target = filepath.Join(filepath.Dir(page), file)
	}
	if _, err := os.Stat(target); err != nil {
		t.Errorf("%s links to %s: %v", filepath.Base(page), link, err)
		return
	}
	if hasAnchor && !slices.Contains(anchorsOf(proseOf(t, target)), anchor) {
		t.Errorf("%s links to %s, but there is no such heading", filepath.Base(page), link)
	}
}

// proseOf returns a page without its code blocks, in which a # starts no heading.
func proseOf(t *testing.T, page string) string {
	t.Helper()
	text, err := os.ReadFile(page)
	must(t, err)
	return fencedBlock.ReplaceAllString(string(text), "")
}

// anchorsOf returns the anchor of each heading, which is its words in lower case with hyphens between them.
func anchorsOf(prose string) []string {
	var anchors []string
	for _, match := range headingLine.FindAllStringSubmatch(prose, -1) {
		words := notInAnchor.ReplaceAllString(strings.ToLower(match[1]), "")
		anchors = append(anchors, strings.ReplaceAll(words, " ", "-"))
	}
	return anchors
}
