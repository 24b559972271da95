package sealing

import (
	"bytes"
	"context"
	"database/sql/driver"
	"errors"
	"reflect"
	"strings"
)

// Connector has a database's connections open sealed values as they are read, by whatever query.
func Connector(inner driver.Connector) driver.Connector { return connector{inner} }

type connector struct{ driver.Connector }

func (c connector) Connect(ctx context.Context) (driver.Conn, error) {
	inner, err := c.Connector.Connect(ctx)
	if err != nil {
		return nil, err
	}
	return conn{inner.(driverConn)}, nil
}

// driverConn is what both databases' drivers offer.
type driverConn interface {
	driver.Conn
	driver.ConnBeginTx
	driver.ConnPrepareContext
	driver.ExecerContext
	driver.QueryerContext
	driver.Pinger
	driver.SessionResetter
}

type conn struct{ driverConn }

func (c conn) QueryContext(ctx context.Context, query string, args []driver.NamedValue) (driver.Rows, error) {
	found, err := c.driverConn.QueryContext(ctx, query, args)
	return opening(ctx, found, err)
}

func (c conn) PrepareContext(ctx context.Context, query string) (driver.Stmt, error) {
	inner, err := c.driverConn.PrepareContext(ctx, query)
	if err != nil {
		return nil, err
	}
	return statement{inner.(driverStatement)}, nil
}

func (c conn) IsValid() bool {
	validator, ok := c.driverConn.(driver.Validator)
	return !ok || validator.IsValid()
}

// CheckNamedValue escapes an argument that would pass for a sealed value.
func (c conn) CheckNamedValue(argument *driver.NamedValue) error {
	switch given := argument.Value.(type) {
	case stored:
		argument.Value = given.value
	case []byte:
		if bytes.HasPrefix(given, []byte(mark)) {
			argument.Value = append([]byte(escape), given...)
		}
	default:
		if value := reflect.Indirect(reflect.ValueOf(given)); value.Kind() == reflect.String && strings.HasPrefix(value.String(), mark) {
			argument.Value = escape + value.String()
		}
	}
	if checker, ok := c.driverConn.(driver.NamedValueChecker); ok {
		return checker.CheckNamedValue(argument)
	}
	var err error
	argument.Value, err = driver.DefaultParameterConverter.ConvertValue(argument.Value)
	return err
}

type driverStatement interface {
	driver.Stmt
	driver.StmtExecContext
	driver.StmtQueryContext
}

type statement struct{ driverStatement }

func (s statement) QueryContext(ctx context.Context, args []driver.NamedValue) (driver.Rows, error) {
	found, err := s.driverStatement.QueryContext(ctx, args)
	return opening(ctx, found, err)
}

// Stored is an argument that is already as it is stored, sealed or not.
func Stored(value any) driver.Valuer { return stored{value} }

type stored struct{ value any }

// Value has GORM pass the argument on whole. The connection unwraps it.
func (stored) Value() (driver.Value, error) {
	return nil, errors.New("a stored value reached a connection that is not from sealing.Connector")
}
