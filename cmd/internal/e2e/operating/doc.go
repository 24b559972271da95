// Package operating tests what an operator relies on: backups, crashes, outages, mail, and several machines.
package operating
