package cell

import (
	"slices"
	"strings"
)

var (
	// botMarks stand anywhere in a user agent. No browser gives an address at which to reach its owner.
	botMarks = strings.Fields(`bot crawl spider slurp scrap http:// https:// www. @ headless phantomjs lighthouse
		preview fetch archiver monitor uptime pingdom statuscake site24x7 checker check_http healthcheck scanner validator
		facebookexternalhit externalagent mediapartners google- -google googleother chatgpt claude- anthropic perplexity
		censys zgrab masscan nmap nikto nuclei sqlmap httrack httpclient http-client http_client`)
	// programs start one.
	programs = strings.Fields(`curl wget python aiohttp java okhttp libwww lwp php ruby node axios undici guzzle
		postman insomnia httpie whatsapp wordpress prometheus blackbox kube-probe zabbix apachebench feed expanse`)
)

// IsBot reports whether a user agent is that of a crawler, monitor or script. A blank one is not.
func IsBot(agent string) bool {
	agent = strings.ReplaceAll(strings.ToLower(agent), "cubot", "") // a make of phone
	return slices.ContainsFunc(botMarks, func(mark string) bool { return strings.Contains(agent, mark) }) ||
		slices.ContainsFunc(programs, func(name string) bool { return strings.HasPrefix(agent, name) })
}
