#!/bin/sh
# Deletes the finished games that ended more than so many days ago, while the server runs or not.
set -eu
usage="usage: prune.sh DATA_FOLDER DAYS"
database=$(realpath -e -- "${1:?$usage}/fogline.db")
case ${2:?$usage} in *[!0-9]*) echo "$usage" >&2 && exit 2 ;; esac

query() { sqlite3 -bail -cmd ".timeout 10000" "$database" "$1"; }
old=$(query "SELECT number FROM tables WHERE state = 'over' AND visited < 1000 * (unixepoch() - 86400 * $2)")
# In small transactions, since a move fails after waiting a second for the database.
echo "$old" | xargs -r -n 100 | tr ' ' , | while read -r numbers; do
    query "PRAGMA foreign_keys = ON; DELETE FROM tables WHERE number IN ($numbers)"
    sleep 0.1
done
