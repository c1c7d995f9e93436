package store

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func open(t *testing.T, path string) *DB {
	t.Helper()
	db, err := Open(t.Context(), path)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = db.Close() })
	return db
}

func TestTheDatabaseLiesWhereItIsNamed(t *testing.T) {
	path := filepath.Join(t.TempDir(), "année #1 & 100%.db")
	open(t, path)
	if _, err := os.Stat(path); err != nil {
		t.Error(err)
	}
}

func TestAFailedChangeLeavesNothing(t *testing.T) {
	db := open(t, filepath.Join(t.TempDir(), "db"))
	err := db.Write(t.Context(), func(tx Tx) error {
		return errors.Join(tx.KeepFile(t.Context(), File{Key: "a"}), tx.AddSource(t.Context(), Source{FileKey: "absent"}))
	})
	if _, lookup := db.File(t.Context(), "a"); err == nil || !errors.Is(lookup, ErrAbsent) {
		t.Errorf("the change gave %v, and the lookup %v", err, lookup)
	}
}

func TestANewerDatabaseIsRefused(t *testing.T) {
	path := filepath.Join(t.TempDir(), "db")
	if _, err := open(t, path).Writer.ExecContext(t.Context(), `INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, 1)`); err != nil {
		t.Fatal(err)
	}
	if _, err := Open(t.Context(), path); err == nil || !strings.Contains(err.Error(), "newer release") {
		t.Errorf("the error is %v", err)
	}
}
