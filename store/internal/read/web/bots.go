package web

import (
	"slices"
	"strings"
)

var (
	// botWords stand anywhere in a user agent. No browser gives an address at which to reach its owner.
	botWords = strings.Fields(`bot crawl spider slurp scrap http: https: www. .com/ .org/ @ headless phantomjs
		lighthouse selenium puppeteer playwright prerender preview fetch archiv index monitor uptime pingdom statuscake
		site24x7 check probe scan validat verif inspect audit seo synthetic facebookexternalhit externalagent
		mediapartners google- -google googleother chatgpt claude- anthropic perplexity censys zgrab nmap nikto nuclei
		sqlmap httrack httpclient http-client http_client feed rss podcast subscriber newsblur inoreader netnewswire
		miniflux liferea akregator reeder thunderbird download proxy screenshot thumb pagespeed gtmetrix ptst/
		appinsights powershell ms-office msoffice`)
	// programs start a user agent, with or without a version.
	programs = strings.Fields(`curl wget python aiohttp java okhttp libwww lwp php ruby node axios undici guzzle
		postman insomnia httpie whatsapp wordpress prometheus blackbox zabbix apachebench expanse google yahoo
		microsoft`)
	// browsers stand somewhere in the agent of every browser, old phones and terminals included.
	browsers = strings.Fields(`mozilla opera firefox chrome safari browser lynx links w3m dillo netsurf ucweb midp wap
		mosaic`)
	// oldBrowsers call themselves compatible with Mozilla, as otherwise only robots do.
	oldBrowsers = strings.Fields(`msie trident konqueror opera icab netsurf`)
)

// agentKind is what a line's user agent says of who asked.
type agentKind uint8

const (
	// unlogged is for a line that has no place for an agent.
	unlogged agentKind = iota
	// nameless is for a blank agent, and for one that is neither a browser nor a known bot.
	nameless
	browser
	bot
)

// shortBrowserNames are written by the logs that give a browser's name in place of its agent.
var shortBrowserNames = strings.Fields(`edge msie explorer samsung brave vivaldi duckduckgo webview`)

func kindOfAgent(agent string) agentKind {
	if IsBot(agent) {
		return bot
	}
	agent = strings.ToLower(agent)
	holds := func(word string) bool { return strings.Contains(agent, word) }
	if slices.ContainsFunc(browsers, holds) || slices.ContainsFunc(shortBrowserNames, holds) {
		return browser
	}
	return nameless
}

// IsBot reports whether a user agent is that of a crawler, monitor, feed reader or script. A blank one is not.
func IsBot(agent string) bool {
	agent = withoutPhoneName(strings.ToLower(agent))
	holds := func(word string) bool { return strings.Contains(agent, word) }
	startsWith := func(word string) bool { return strings.HasPrefix(agent, word) }
	if slices.ContainsFunc(botWords, holds) || slices.ContainsFunc(programs, startsWith) {
		return true
	}
	hasVersionOfNoBrowser := holds("/") && !slices.ContainsFunc(browsers, holds)
	claimsToBeCompatible := holds("compatible") && !slices.ContainsFunc(oldBrowsers, holds)
	return hasVersionOfNoBrowser || claimsToBeCompatible
}

// withoutPhoneName cuts the name of a phone from an agent in lower case, since it may be anything, such as CUBOT.
// The name follows the version of Android, and an app may repeat it at the end.
func withoutPhoneName(agent string) string {
	before, phone, isAndroid := strings.Cut(agent, "android ")
	if !isAndroid || strings.Contains(before, "compatible") {
		return agent
	}
	_, after, _ := strings.Cut(phone, ")")
	return before + strings.ReplaceAll(after, "cubot", "")
}
