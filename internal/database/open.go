// Package database opens SQLite or PostgreSQL, migrates it, and runs transactions that behave alike on both.
package database

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/libtnb/sqlite"
	"gorm.io/driver/postgres"
	"gorm.io/gorm"
	"gorm.io/gorm/logger"
	modernc "modernc.org/sqlite"

	"auditorium/internal/clock"
	"auditorium/internal/sealing"
)

// Dialect is the kind of database.
type Dialect string

// The dialects.
const (
	SQLite   Dialect = "sqlite"
	Postgres Dialect = "postgres"
)

// SQLiteFile is the database's name in the data folder.
const SQLiteFile = "auditorium.db"

const (
	postgresReaders = 8
	postgresWriters = 16
	busyTimeout     = "30000" // milliseconds
)

// Location says where the records are: at a PostgreSQL URL or, without one, in SQLite in the folder.
type Location struct {
	Folder string
	URL    string
}

// DB is an open database.
type DB struct {
	Dialect  Dialect
	Location Location
	clock    *clock.Clock
	// Readers have a pool of their own, so that they never queue behind writers.
	writer, reader pool
	versions       versionReader
	// bulk holds the one bulk write that may ask for the lock, and small counts the other writes in hand.
	bulk  chan struct{}
	small atomic.Int32
}

type pool struct {
	sql *sql.DB
	orm *gorm.DB
}

// Open connects, and brings the schema up to date.
func Open(ctx context.Context, at Location, now *clock.Clock) (*DB, error) {
	db, err := Connect(at, now)
	if err != nil {
		return nil, err
	}
	if err := db.Migrate(ctx, Latest); err != nil {
		return nil, errors.Join(fmt.Errorf("migrate the database: %w", err), db.Close())
	}
	return db, nil
}

// Connect is Open without the migrations.
func Connect(at Location, now *clock.Clock) (*DB, error) {
	db := &DB{Location: at, clock: now, bulk: make(chan struct{}, 1)}
	connect := db.connectSQLite
	if at.URL != "" {
		connect = db.connectPostgres
	}
	if err := connect(); err != nil {
		return nil, errors.Join(fmt.Errorf("open the database: %w", err), db.Close())
	}
	return db, nil
}

// Writer is the pool that writes, for the job queue to share.
func (db *DB) Writer() *sql.DB { return db.writer.sql }

// Close ends every connection.
func (db *DB) Close() error {
	var err error
	for _, p := range []pool{db.reader, db.writer} {
		if p.sql != nil {
			err = errors.Join(err, p.sql.Close())
		}
	}
	return err
}

func (db *DB) connectSQLite() error {
	db.Dialect = SQLite
	path, err := filepath.Abs(filepath.Join(db.Location.Folder, SQLiteFile))
	if err != nil {
		return err
	}
	if err := createPrivately(path); err != nil {
		return err
	}
	settings := url.Values{
		"_pragma": {"busy_timeout(" + busyTimeout + ")", "journal_mode(WAL)", "foreign_keys(1)", "synchronous(FULL)", "secure_delete(1)"},
		// A deferred transaction that later writes fails at once, instead of waiting its turn.
		"_txlock":      {"immediate"},
		"_time_format": {"sqlite"}, "_timezone": {"UTC"}, "_texttotime": {"0"}, "_inttotime": {"0"},
	}
	open := func(p *pool, connections int) error {
		source := url.URL{Scheme: "file", Path: path, RawQuery: settings.Encode()}
		connector, err := modernc.NewConnector(source.String())
		if err != nil {
			return err
		}
		conn := sql.OpenDB(sealing.Connector(connector))
		return p.use(conn, connections, sqlite.New(sqlite.Config{Conn: db.forORM(p, conn)}))
	}
	if err := open(&db.writer, 1); err != nil {
		return err
	}
	settings.Set("_txlock", "deferred")
	settings.Add("_pragma", "query_only(1)")
	return open(&db.reader, max(4, runtime.NumCPU()))
}

// createPrivately makes the file before SQLite does, which would let every user of the machine read it.
func createPrivately(path string) error {
	if _, err := os.Stat(path); err == nil {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_CREATE|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	return file.Close()
}

func (db *DB) connectPostgres() error {
	db.Dialect = Postgres
	address := db.Location.URL
	if !strings.HasPrefix(address, "postgres://") && !strings.HasPrefix(address, "postgresql://") {
		return errors.New("--database takes a URL such as postgres://user:password@host/name; leave it out to use SQLite")
	}
	config, err := pgx.ParseConfig(address)
	if err != nil {
		return err
	}
	for p, connections := range map[*pool]int{&db.writer: postgresWriters, &db.reader: postgresReaders} {
		conn := sql.OpenDB(sealing.Connector(stdlib.GetConnector(*config, stdlib.OptionAfterConnect(readTimesInUTC))))
		if err := p.use(conn, connections, postgres.New(postgres.Config{Conn: db.forORM(p, conn)})); err != nil {
			return err
		}
	}
	return nil
}

func readTimesInUTC(_ context.Context, conn *pgx.Conn) error {
	conn.TypeMap().RegisterType(&pgtype.Type{
		Name: "timestamptz", OID: pgtype.TimestamptzOID, Codec: &pgtype.TimestamptzCodec{ScanLocation: time.UTC},
	})
	return nil
}

func (db *DB) forORM(p *pool, conn *sql.DB) gorm.ConnPool {
	if p == &db.reader {
		return newReadPool(conn, db.Dialect)
	}
	return conn
}

func (p *pool) use(conn *sql.DB, connections int, dialector gorm.Dialector) (err error) {
	conn.SetMaxOpenConns(connections)
	conn.SetMaxIdleConns(connections)
	p.sql = conn
	p.orm, err = gorm.Open(dialector, &gorm.Config{
		Logger:                 logger.Discard, // GORM would log queries with members' text in them.
		SkipDefaultTransaction: true,
		CreateBatchSize:        50, // SQLite's driver binds parameters in quadratic time.
	})
	if err != nil {
		return err
	}
	sealing.Install(p.orm)
	return errors.Join(packLongLists(p.orm, Dialect(dialector.Name())), readInTurns(p.orm), explainOutages(p.orm))
}
