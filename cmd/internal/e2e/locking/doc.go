// Package locking tests the lock against restarts, resets, crashes, and whoever holds the database.
package locking
