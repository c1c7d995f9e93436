// Package store is the database: its schema, and a method for each query. It decides nothing about who may do what.
package store

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"net/url"

	"github.com/pressly/goose/v3"
	_ "modernc.org/sqlite" // the driver
)

//go:embed migrations/*.sql
var migrations embed.FS

// DB is an open database. Its own Queries only read; changes go through Write.
type DB struct {
	Queries
	// Writer is the one connection that may write, as SQLite allows no more at a time.
	Writer  *sql.DB
	readers *sql.DB
}

// Open opens the SQLite database at path, creating it and bringing its schema up to date.
func Open(ctx context.Context, path string) (*DB, error) {
	base := "file:" + url.PathEscape(path) + "?_pragma=busy_timeout(10000)"
	writer, err := sql.Open("sqlite", base+
		"&_pragma=journal_mode(wal)&_pragma=synchronous(full)&_pragma=foreign_keys(on)&_pragma=secure_delete(on)&_txlock=immediate")
	if err != nil {
		return nil, fmt.Errorf("open database: %w", err)
	}
	writer.SetMaxOpenConns(1)
	readers, err := sql.Open("sqlite", base+"&_pragma=query_only(on)")
	if err != nil {
		return nil, errors.Join(fmt.Errorf("open database: %w", err), writer.Close())
	}
	const readerCount = 8
	readers.SetMaxOpenConns(readerCount)
	readers.SetMaxIdleConns(readerCount)

	db := &DB{Queries{readers}, writer, readers}
	if err := migrate(ctx, writer); err != nil {
		return nil, errors.Join(fmt.Errorf("migrate %s: %w", path, err), db.Close())
	}
	return db, nil
}

func migrate(ctx context.Context, db *sql.DB) error {
	folder, err := fs.Sub(migrations, "migrations")
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(goose.DialectSQLite3, db, folder)
	if err != nil {
		return err
	}
	if _, err := provider.Up(ctx); err != nil {
		return err
	}
	stored, known, err := provider.GetVersions(ctx)
	if err == nil && stored > known {
		return errors.New("a newer release wrote this database; upgrade to open it")
	}
	return err
}

// Close closes all connections.
func (db *DB) Close() error { return errors.Join(db.readers.Close(), db.Writer.Close()) }

// Tx is a transaction that may write.
type Tx struct {
	Queries
	// SQL lets the job queue join the transaction.
	SQL *sql.Tx
}

// Write runs change in a transaction, and commits it unless change fails.
func (db *DB) Write(ctx context.Context, change func(Tx) error) error {
	tx, err := db.Writer.BeginTx(ctx, nil)
	if err != nil {
		return fmt.Errorf("begin transaction: %w", err)
	}
	defer func() { _ = tx.Rollback() }() // does nothing after a commit
	if err := change(Tx{Queries{tx}, tx}); err != nil {
		return err
	}
	return tx.Commit()
}
