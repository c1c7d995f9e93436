package ingest

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// wavFile has a chunk of odd length before its samples. An encoding above 255 is written in the extensible form.
func wavFile(encoding, channels, sampleSize int, samples []byte) string {
	chunk := func(name string, body []byte) []byte {
		return slices.Concat(le.AppendUint32([]byte(name), uint32(len(body))), body, make([]byte, len(body)%2))
	}
	words := []int{encoding, channels, 8000, 0, 0, 0, channels * sampleSize, 8 * sampleSize}
	if encoding > 255 {
		words = append(words, 22, 8*sampleSize, 0, 0, encoding>>8, 0, 0, 0, 0, 0, 0, 0)
		words[0] = wavExtensible
	}
	var format []byte
	for _, word := range words {
		format = le.AppendUint16(format, uint16(word))
	}
	return string(chunk("RIFF", slices.Concat([]byte("WAVE"), chunk("fmt ", format), chunk("note", []byte("odd")), chunk("data", samples))))
}

func TestWAV(t *testing.T) {
	const stereo = "channel 1=[-1 0] channel 2=[0.5 -0.25]"
	pcm := wavFile(wavPCM, 2, 2, bytesOf(t, le, []int16{-32768, 16384, 0, -8192}))
	testReads(t, []readCase{
		{name: "8 bits", file: wavFile(wavPCM, 2, 1, []byte{0, 192, 128, 96}), want: stereo},
		{name: "16 bits", file: pcm, want: stereo},
		{name: "24 bits, extensible", file: wavFile(wavPCM<<8, 2, 3, []byte{0, 0, 0x80, 0, 0, 0x40, 0, 0, 0, 0, 0, 0xe0}), want: stereo},
		{name: "float", file: wavFile(wavFloat, 2, 4, bytesOf(t, le, []float32{-1, 0.5, 0, -0.25})), want: stereo},
		{name: "double, extensible", file: wavFile(wavFloat<<8, 2, 8, bytesOf(t, le, []float64{-1, 0.5, 0, -0.25})), want: stereo},
		{name: "cut short", file: pcm[:len(pcm)-1], want: "channel 1=[-1] channel 2=[0.5]", note: "ends sooner"},
	})
	testRefusals(t, []refusal{{name: "A-law", file: wavFile(6, 1, 1, []byte{1, 2}), phrase: "compressed"}})
	if got := mustRead(t, pcm, Options{}); got.SampleRate != 8000 || !got.SharedUnit {
		t.Errorf("rate = %d, shared unit = %v; want 8000 in a shared unit", got.SampleRate, got.SharedUnit)
	}
}

func TestRandomSoundRoundTrips(t *testing.T) {
	for seed := range uint64(100) {
		random := rand.New(rand.NewPCG(seed, 0))
		channels, size := 1+random.IntN(8), 2+random.IntN(3)
		want, fullScale := make([]float64, channels*(1+random.IntN(500))), math.Ldexp(1, 8*size-1)
		var samples []byte
		for i := range want {
			level := int32(random.Uint32()) >> (32 - 8*size)
			want[i], samples = float64(level)/fullScale, append(samples, le.AppendUint32(nil, uint32(level))[:size]...)
		}
		if got := mustRead(t, wavFile(wavPCM, channels, size, samples), Options{}); len(got.Columns) != channels || !slices.Equal(got.Numbers.RawMatrix().Data, want) {
			t.Fatalf("seed %d: wrong samples in %d channels of %d bytes", seed, channels, size)
		}
	}
}

func FuzzWAV(f *testing.F) {
	f.Add(wavFile(wavPCM, 2, 3, []byte("twelve bytes")))
	f.Add(wavFile(wavFloat<<8, 1, 4, []byte("twelve bytes")))
	f.Fuzz(func(t *testing.T, file string) { checkFuzzed(t, file, Options{}) })
}
