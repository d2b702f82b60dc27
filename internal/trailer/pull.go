package trailer

import (
	"strings"

	"ctxjournal/internal/text"
)

// Pull is what a code host's merge or squash message says about its pull request.
type Pull struct {
	Number string // as the host refers to it: "#12", or "!12" where "#12" is an issue; "" if the message has none
	Title  string // the subject less the host's words, or the line below a subject that is all the host's
}

var (
	azureSubject    = text.Pattern(`^(?:Merged PR (\d+)(?:: *|$)|Merge pull request (\d+) from \S+ into \S+$)`)
	bitbucketServer = text.Pattern(`^(?:Pull request(?: #?(\d+))?: *|Merge pull request #(\d+) in .*)`)
	// GitHub's and Bitbucket Cloud's subjects name only the branch.
	branchSubject = text.Pattern(`^(?:Merge pull request #(\d+).*|Merged in \S+ \(pull request #(\d+)\))$`)
	gitLabFooter  = text.Pattern(`^See merge request (?:\S*!|\S+/merge_requests/)(\d+)`)
)

// PullIn reads the wordings of GitHub, GitLab, Azure DevOps and Bitbucket. Any other message has its subject for a title.
func PullIn(message string) Pull {
	subject, body, _ := strings.Cut(message, "\n")
	subject = strings.TrimSpace(subject)
	if strings.HasPrefix(subject, "Merge") || strings.HasPrefix(subject, "Pull request") { // quicker than the patterns
		if match := azureSubject().FindStringSubmatch(subject); match != nil {
			return Pull{"!" + match[1] + match[2], subject[len(match[0]):]}
		}
		if match := bitbucketServer().FindStringSubmatch(subject); match != nil {
			return Pull{strings.TrimSuffix("#"+match[1]+match[2], "#"), subject[len(match[0]):]}
		}
		if match := branchSubject().FindStringSubmatch(subject); match != nil {
			return Pull{"#" + match[1] + match[2], titleIn(body)}
		}
	}
	_, number := CutPullSuffix(subject)
	if at := strings.LastIndex(body, "\nSee merge request "); at >= 0 && number == "" {
		if match := gitLabFooter().FindStringSubmatch(body[at+1:]); match != nil {
			number = "!" + match[1]
		}
		if number != "" && strings.HasPrefix(subject, "Merge branch ") {
			subject = titleIn(body[:at])
		}
	}
	return Pull{number, subject}
}

func titleIn(body string) string {
	line, _, _ := strings.Cut(strings.TrimSpace(body), "\n")
	return strings.TrimSpace(line)
}

// CutPullSuffix splits a title from the number that a host has put after it: "(#12)", "(pull request #12)", "(!12)" or "(group/project!12)".
func CutPullSuffix(subject string) (title, number string) {
	inside, closes := strings.CutSuffix(subject, ")")
	lead := strings.TrimRight(inside, "0123456789")
	if !closes || lead == inside {
		return subject, ""
	}
	open := strings.LastIndexByte(lead, '(')
	if open < 1 {
		return subject, ""
	}
	words := lead[open+1:]
	isGitLab := words == "merge request !" || strings.HasSuffix(words, "!") && !strings.Contains(words, " ")
	if words != "#" && words != "pull request #" && !isGitLab {
		return subject, ""
	}
	return strings.TrimRight(lead[:open], " "), inside[len(lead)-1:]
}
