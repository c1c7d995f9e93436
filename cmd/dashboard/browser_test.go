package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/chromedp"
)

// tab is a browser with a profile, and so cookies, of its own. Anything that it logs fails the test,
// apart from the status with which the server refuses an input.
type tab struct {
	*testing.T
	ctx context.Context
}

func openBrowser(t *testing.T, url string) tab {
	t.Helper()
	names := []string{os.Getenv("LOWDIM_BROWSER"), "chromium", "chromium-browser", "google-chrome"}
	found := slices.IndexFunc(names, func(name string) bool { _, err := exec.LookPath(name); return err == nil })
	if found < 0 && os.Getenv("CI") != "" {
		t.Fatal("CI needs Chromium")
	} else if found < 0 {
		t.Skip("there is no browser: install Chromium, or name one in LOWDIM_BROWSER")
	}

	ctx, cancel := context.WithTimeout(context.WithoutCancel(t.Context()), patience)
	ctx, closeProfile := chromedp.NewExecAllocator(ctx, append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(names[found]), chromedp.WindowSize(1440, 1200),
		chromedp.Flag("disable-gpu", true), chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true))...)
	ctx, closeTab := chromedp.NewContext(ctx)
	var listening sync.WaitGroup
	t.Cleanup(func() { closeTab(); closeProfile(); cancel(); listening.Wait() })
	messages := chromedp.Console(ctx)
	listening.Go(func() {
		for message, err := range messages {
			if err != nil {
				return
			}
			if !strings.Contains(message.Text, "status of 422") {
				t.Errorf("the console says: %v", message)
			}
		}
	})
	b := tab{t, ctx}
	b.do(chromedp.Navigate(url))
	return b
}

func (b tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	if err := chromedp.Do(b.ctx, steps...); err != nil {
		b.Fatal(err)
	}
}

func (b tab) click(selector string) {
	b.Helper()
	b.do(chromedp.Click(chromedp.CSS(selector)))
}

func (b tab) await(selector string) {
	b.Helper()
	b.do(chromedp.WaitVisible(chromedp.CSS(selector)))
}

// charts waits for n cards that each show a loaded chart, and returns what the charts hold.
func (b tab) charts(n int) []string {
	b.Helper()
	b.await(".card")
	charts, err := chromedp.Run(b.ctx, chromedp.Poll[[]string](fmt.Sprintf(`(() => {
		const shown = [...document.querySelectorAll(".card img")].filter((img) => img.checkVisibility() && img.naturalWidth > 0);
		return shown.length === %d && document.querySelectorAll(".card").length === shown.length &&
			Promise.all(shown.map(async (img) => (await fetch(img.currentSrc)).text()));
	})()`, n), chromedp.WithPollingTimeout(patience)))
	if err != nil {
		b.Fatal(err)
	}
	return charts
}

func TestBrowserUploadsComparesAndShares(t *testing.T) {
	address, _ := serve(t, t.TempDir())
	owner := openBrowser(t, address)
	owner.do(chromedp.SetUploadFiles(chromedp.CSS("input[type=file]"), []string{tempFile(t, "wine.csv", sampleCSV("wine"))}))
	owner.click("#compare")
	charts := owner.charts(4)
	if distinct := slices.Compact(slices.Sorted(slices.Values(charts))); len(distinct) != 4 {
		t.Errorf("there are %d different charts", len(distinct))
	}
	owner.click("#share")

	stranger := openBrowser(t, must(chromedp.Run(owner.ctx, chromedp.Value(chromedp.CSS("#links input")))))
	if !slices.Equal(stranger.charts(4), charts) {
		t.Error("the link shows other pictures")
	}
	if forms := must(chromedp.Run(stranger.ctx, chromedp.Evaluate[int]("document.forms.length"))); forms != 0 {
		t.Errorf("the stranger has %d forms", forms)
	}
}

func TestBrowserChangesOneCardAndLeavesTheOthers(t *testing.T) {
	address, _ := serve(t, t.TempDir())
	b := openBrowser(t, address)
	b.click(`[action="/samples/digits"] button`)
	b.charts(4)
	b.click(".card .views label:nth-of-type(2)")
	before := b.charts(4)
	wantMention(t, []byte(before[0]), "Share of variance", "k = 21")

	const added = ".card:nth-child(5) "
	set := func(name, value string) { b.choose(added+"[name="+name+"]", value) }
	b.click("button[value=tsne]")
	b.charts(5)
	set("perplexity", "500")
	set("iterations", "10000")
	b.click(added + ".primary")
	b.await(added + ".stage.running")
	b.click(added + ".stage button")
	b.await(added + ".stage.cancelled")

	set("perplexity", "900")
	b.click(added + ".primary")
	b.await(added + ".stage.failed")
	set("perplexity", "5")
	set("iterations", "300")
	b.click(added + ".primary")
	if b.charts(5)[4] == before[3] {
		t.Error("the new settings gave the old picture")
	}
	b.click(added + ".remove")
	if !slices.Equal(b.charts(4), before) {
		t.Error("the other cards changed, or lost their view")
	}
}

// until waits for an expression to be true.
func (b tab) until(expression string) {
	b.Helper()
	if _, err := chromedp.Run(b.ctx, chromedp.Poll[bool](expression, chromedp.WithPollingTimeout(patience))); err != nil {
		b.Fatalf("%s: %v", expression, err)
	}
}

func (b tab) shows(text string) {
	b.Helper()
	b.until(fmt.Sprintf("document.body.innerText.includes(%q)", text))
}

func (b tab) choose(selector, value string) {
	b.Helper()
	b.do(chromedp.SetValue(chromedp.CSS(selector), value)) // which also sends a change event
}

func TestBrowserMendsHowAFileIsRead(t *testing.T) {
	address, _ := serve(t, t.TempDir())
	b := openBrowser(t, address)
	file := strings.Replace(geneTable, "control", "t\xe9moin", 3)
	b.do(chromedp.SetUploadFiles(chromedp.CSS("input[type=file]"), []string{tempFile(t, "genes.csv", []byte(file))}))
	b.shows("not valid UTF-8")
	b.choose("#choice-encoding", "windows-1252") // the refused file is sent again

	b.click("#turn")
	b.shows("6 rows · 6 columns · 4 features")
	b.shows("témoin")
	b.choose("#role-2", "ignored")
	b.shows("3 features")
	b.choose("#type-1", "number")
	b.await(".toast")
	b.until(`document.querySelector("#type-1").value === "text"`)

	b.click("#compare")
	b.charts(4)
	b.shows("6 rows · 3 features")
}

func TestBrowserTakesPastedCells(t *testing.T) {
	address, _ := serve(t, t.TempDir())
	b := openBrowser(t, address)
	must(chromedp.Run(b.ctx, chromedp.Evaluate[bool](`(() => {
		const clipboardData = new DataTransfer();
		clipboardData.setData("text/plain", "a\tb\r\n1,5\t2\r\n2,5\t7\r\n4\t3\r\n");
		return dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
	})()`)))
	b.await("#compare")
	b.shows("3 rows · 2 columns")
	b.shows("1.5 to 4")
}
