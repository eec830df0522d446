package web

import (
	"slices"
	"strings"
)

var (
	// botMarks stand anywhere in a user agent. No browser gives an address at which to reach its owner.
	botMarks = strings.Fields(`bot crawl spider slurp scrap http: https: www. .com/ .org/ @ headless phantomjs lighthouse selenium
		puppeteer playwright prerender preview fetch archiv index monitor uptime pingdom statuscake site24x7 check probe scan
		validat verif inspect audit seo synthetic facebookexternalhit externalagent mediapartners google- -google googleother
		chatgpt claude- anthropic perplexity censys zgrab nmap nikto nuclei sqlmap httrack httpclient http-client http_client
		feed rss podcast subscriber newsblur inoreader netnewswire miniflux liferea akregator reeder thunderbird
		download proxy screenshot thumb pagespeed gtmetrix ptst/ appinsights powershell ms-office msoffice`)
	// programs start one, with or without a version.
	programs = strings.Fields(`curl wget python aiohttp java okhttp libwww lwp php ruby node axios undici guzzle
		postman insomnia httpie whatsapp wordpress prometheus blackbox zabbix apachebench expanse google yahoo microsoft`)
	// browsers stand somewhere in the agent of every browser, old phones and terminals included.
	browsers = strings.Fields(`mozilla opera firefox chrome safari browser lynx links w3m dillo netsurf ucweb midp wap mosaic`)
	// oldBrowsers call themselves compatible with Mozilla, as otherwise only robots do.
	oldBrowsers = strings.Fields(`msie trident konqueror opera icab netsurf`)
)

// IsBot reports whether a user agent is that of a crawler, monitor, feed reader or script. A blank one is not.
func IsBot(agent string) bool {
	agent = strings.ToLower(agent)
	// A phone may have any name, such as CUBOT. It follows the version of Android, and an app may repeat it at the end.
	if before, phone, ok := strings.Cut(agent, "android "); ok && !strings.Contains(before, "compatible") {
		_, after, _ := strings.Cut(phone, ")")
		agent = before + strings.ReplaceAll(after, "cubot", "")
	}
	holds := func(word string) bool { return strings.Contains(agent, word) }
	starts := func(word string) bool { return strings.HasPrefix(agent, word) }
	return slices.ContainsFunc(botMarks, holds) || slices.ContainsFunc(programs, starts) ||
		holds("/") && !slices.ContainsFunc(browsers, holds) || holds("compatible") && !slices.ContainsFunc(oldBrowsers, holds)
}
