package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"encoding/json"
	"errors"
	"fmt"
)

// ErrAbsent means that no row matched.
var ErrAbsent = errors.New("store: no such row")

// Queries holds the queries that only read.
type Queries struct {
	conn interface {
		QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
	}
}

// all returns a T for each row of a query. Fields lists where its columns go.
func all[T any](ctx context.Context, q Queries, fields func(*T) []any, query string, args ...any) ([]T, error) {
	rows, err := q.conn.QueryContext(ctx, query, args...)
	if err != nil {
		return nil, err
	}
	defer func() { _ = rows.Close() }() // Err reports what matters
	var found []T
	for rows.Next() {
		var item T
		if err := rows.Scan(fields(&item)...); err != nil {
			return nil, err
		}
		found = append(found, item)
	}
	return found, rows.Err()
}

// one is all for a query that finds one row, or else ErrAbsent.
func one[T any](ctx context.Context, q Queries, fields func(*T) []any, query string, args ...any) (item T, err error) {
	found, err := all(ctx, q, fields, query, args...)
	if err != nil {
		return item, err
	}
	if len(found) == 0 {
		return item, ErrAbsent
	}
	return found[0], nil
}

func itself[T any](value *T) []any { return []any{value} }

// exec runs a statement, and returns ErrAbsent if it changed nothing.
func (tx Tx) exec(ctx context.Context, query string, args ...any) error {
	result, err := tx.SQL.ExecContext(ctx, query, args...)
	if err != nil {
		return err
	}
	changed, err := result.RowsAffected()
	if err == nil && changed == 0 {
		return ErrAbsent
	}
	return err
}

// asJSON reads or writes a column as the JSON of a value.
type asJSON struct{ value any }

func (j asJSON) Value() (driver.Value, error) {
	text, err := json.Marshal(j.value)
	return string(text), err
}

func (j asJSON) Scan(column any) error {
	text, ok := column.(string)
	if !ok {
		return fmt.Errorf("a JSON column holds a %T", column)
	}
	return json.Unmarshal([]byte(text), j.value)
}
