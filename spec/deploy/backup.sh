#!/bin/sh
# Copies a server's database, while it runs or not, to a file that only its owner can read.
set -eu
usage="usage: backup.sh DATA_FOLDER FILE"
database=$(realpath -e -- "${1:?$usage}/fogline.db")
backup=$(realpath -- "${2:?$usage}")

# Under another name until it is whole. mktemp makes it private.
partial=$(mktemp -- "$backup.XXXXXX")
trap 'rm -f -- "$partial"' EXIT
quoted=$(printf %s "$partial" | sed "s/'/''/g")
sqlite3 -bail -cmd ".timeout 10000" "$database" "VACUUM INTO '$quoted'"
sync -- "$partial"
mv -T -- "$partial" "$backup"
