package simd

import "math"

// Dot returns Σ xᵢyᵢ.
func Dot(x, y []float64) float64 {
	n := whole64(len(x))
	return active.dot(x[:n], y[:n]) + dot(x[n:], y[n:])
}

func dot(x, y []float64) (sum float64) {
	for i, v := range x {
		sum += v * y[i]
	}
	return sum
}

// Axpy adds alpha·x to y.
func Axpy(y []float64, alpha float64, x []float64) {
	n := whole64(len(y))
	active.axpy(y[:n], alpha, x[:n])
	axpy(y[n:], alpha, x[n:])
}

func axpy(y []float64, alpha float64, x []float64) {
	for i := range y {
		y[i] += alpha * x[i]
	}
}

// ReflectRow does a row's part of two steps of tridiagonalisation in one pass over it.
// It subtracts vi·w + wi·v from the row, adds nexti·row to product, and returns row·next.
func ReflectRow(row, v, w, next, product []float64, vi, wi, nexti float64) float64 {
	n := whole64(len(row))
	return active.reflectRow(row[:n], v[:n], w[:n], next[:n], product[:n], vi, wi, nexti) +
		reflectRow(row[n:], v[n:], w[n:], next[n:], product[n:], vi, wi, nexti)
}

func reflectRow(row, v, w, next, product []float64, vi, wi, nexti float64) (sum float64) {
	for j, a := range row {
		a -= vi*w[j] + wi*v[j]
		row[j] = a
		sum += a * next[j]
		product[j] += a * nexti
	}
	return sum
}

// Survey adds x − origin to sum, and raises reach to |x − origin|, element by element.
func Survey(sum, reach, x, origin []float64) {
	n := whole64(len(x))
	active.survey(sum[:n], reach[:n], x[:n], origin[:n])
	survey(sum[n:], reach[n:], x[n:], origin[n:])
}

func survey(sum, reach, x, origin []float64) {
	for i, v := range x {
		gap := v - origin[i]
		sum[i] += gap
		reach[i] = max(reach[i], math.Abs(gap))
	}
}

// Centre sets dst to (x − origin)·scale. It rounds to T last, so a large offset costs no precision.
func Centre[T Float](dst []T, x, origin []float64, scale float64) {
	n := whole64(len(dst))
	switch dst := any(dst[:n]).(type) {
	case []float32:
		active.centre32(dst, x[:n], origin[:n], scale)
	case []float64:
		active.centre64(dst, x[:n], origin[:n], scale)
	}
	centre(dst[n:], x[n:], origin[n:], scale)
}

func centre[T Float](dst []T, x, origin []float64, scale float64) {
	for i := range dst {
		dst[i] = T((x[i] - origin[i]) * scale)
	}
}

// Standardise is Centre with a scale for each element. dst may be x.
func Standardise(dst, x, origin, scales []float64) {
	n := whole64(len(dst))
	active.standardise(dst[:n], x[:n], origin[:n], scales[:n])
	standardise(dst[n:], x[n:], origin[n:], scales[n:])
}

func standardise(dst, x, origin, scales []float64) {
	for i := range dst {
		dst[i] = (x[i] - origin[i]) * scales[i]
	}
}

// Exp replaces each value v with e^(scale·v). In float32 the power may be clamped to ±87.
func Exp[T Float](x []T, scale T) {
	if narrow, ok := any(x).([]float32); ok {
		n := whole32(len(x))
		active.exp(narrow[:n], float32(scale))
		x = x[n:]
	}
	exp(x, scale)
}

func exp[T Float](x []T, scale T) {
	for i, v := range x {
		x[i] = T(math.Exp(float64(scale * v)))
	}
}

// RootProducts returns the dot products among the vectors √x and √y. A negative value counts as zero.
func RootProducts(x, y []float32) (xx, yy, xy float64) {
	n := whole64(len(x))
	xx, yy, xy = active.rootProducts(x[:n], y[:n])
	a, b, c := rootProducts(x[n:], y[n:])
	return xx + a, yy + b, xy + c
}

func rootProducts(x, y []float32) (xx, yy, xy float64) {
	for i := range x {
		a, b := float64(max(x[i], 0)), float64(max(y[i], 0))
		xx, yy, xy = xx+a, yy+b, xy+math.Sqrt(a*b)
	}
	return xx, yy, xy
}

// CountBelow counts the values below limit.
func CountBelow(x []float32, limit float32) int {
	n := whole32(len(x))
	return active.countBelow(x[:n], limit) + countBelow(x[n:], limit)
}

func countBelow(x []float32, limit float32) (count int) {
	for _, v := range x {
		if v < limit {
			count++
		}
	}
	return count
}

// CollectBelow returns the indexes of the values below limit, in a buffer that has room for len(x).
func CollectBelow(buffer []int32, x []float32, limit float32) []int32 {
	const span = 64 // the assembly's step
	n := len(x) &^ (span - 1)
	count := active.collectBelow(buffer[:n], x[:n], limit)
	found := buffer[:count+collectBelow(buffer[count:], x[n:], limit)]
	for i := count; i < len(found); i++ {
		found[i] += int32(n)
	}
	return found
}

func collectBelow(found []int32, x []float32, limit float32) (count int) {
	for i, v := range x {
		if v < limit {
			found[count] = int32(i)
			count++
		}
	}
	return count
}
