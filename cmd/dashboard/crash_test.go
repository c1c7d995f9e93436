package main

import (
	"context"
	"os"
	"os/exec"
	"testing"
)

// interruptible takes long enough to be caught running, and no longer.
const interruptible = "tsne:iterations=2000,perplexity=400"

func TestARunFinishesAfterTheServerIsKilled(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	ctx, kill := context.WithCancel(t.Context())
	defer kill()
	server := exec.CommandContext(ctx, must(os.Executable()), serveArgs(data)...)
	out := must(server.StdoutPipe())
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	v := newVisitor(t, addressFrom(t, out))
	c := v.compare(sampleCSV("digits"), interruptible)
	v.await(c.api, running)
	kill()
	_ = server.Wait()

	v.address, _ = serve(t, data)
	v.await(c.api, running) // the dead worker's claim, which has yet to lapse
	v.await(c.api, done)
}

func TestAShutdownPutsItsRunsBack(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	address, stop := serve(t, data)
	v := newVisitor(t, address)
	c := v.compare(sampleCSV("digits"), interruptible)
	v.await(c.api, running)
	stop()
	v.address, _ = serve(t, data)
	v.await(c.api, done)
}
