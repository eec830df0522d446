package web_test

import (
	"testing"

	"github.com/tally/tally/store/internal/read/web"
)

func TestIsAsset(t *testing.T) {
	for address, want := range map[string]bool{
		"/a.css?v=2":                  true,
		"https://a.example/f.WOFF2#x": true,
		"/a?img=b.png":                false,
		"/menu.pdf":                   false,
		"/node.js/":                   false,
		"/css":                        false,
		"/robots.txt":                 true,
		"/post-sitemap.xml.gz":        true,
		"/wp-login.php":               true,
		"/wp-json/wp/v2/posts":        true,
		"/.env":                       true,
		"/.git/config":                true,
		"/feed/":                      true,
		"/news/feed/atom":             true,
		"/?feed=rss2":                 true,
		"/news?format=rss":            true,
		"/feeds/posts":                true,
		"/feeding-times":              false,
		"/science/atom":               false,
		"/news?format=print":          false,
		"/notes.txt":                  false,
		"/index.php":                  false,
	} {
		if web.IsAsset([]byte(address)) != want {
			t.Errorf("%s: want %v", address, want)
		}
	}
}

func TestIsBot(t *testing.T) {
	for agent, want := range map[string]bool{
		"Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko; compatible; GPTBot/1.2)": true,
		"Mozilla/5.0 (compatible; Unheard/1.0; +https://a.example/about)":            true,
		"Wget/1.21.3":          true,
		"Go-http-client/2.0":   true,
		"python-requests/2.31": true,
		"Mozilla/5.0 (Linux; Android 13; CUBOT KingKong 9) AppleWebKit/537.36 Chrome/120.0 Mobile Safari/537.36": false,
		"Mozilla/5.0 (Linux; Android 14; Google Pixel 8) AppleWebKit/537.36 Chrome/120.0 Mobile Safari/537.36":   false,
		"Lynx/2.9.0 libwww-FM/2.14": false,
		"-":                         false,
	} {
		if web.IsBot(agent) != want {
			t.Errorf("%s: want %v", agent, want)
		}
	}
}
