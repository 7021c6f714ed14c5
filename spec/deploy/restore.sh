#!/bin/sh
# Puts a backup in place of a stopped server's database, which is kept in a folder beside it.
set -eu
usage="usage: restore.sh FILE DATA_FOLDER"
backup=$(realpath -e -- "${1:?$usage}")
umask 077
mkdir -p -- "${2:?$usage}"
cd -- "$2"

fail() {
    echo "restore.sh: $1" >&2
    exit 1
}

# The folder's owner is the server's user, whichever systemd has given it.
exec 9>>fogline.lock
chown --reference=. fogline.lock
flock --nonblock 9 || fail "a server is using $2: stop it first"

trap 'rm -f restored.db restored.db-wal restored.db-shm' EXIT
cat -- "$backup" >restored.db
check="SELECT * FROM pragma_application_id, pragma_integrity_check"
[ "$(sqlite3 restored.db "$check")" = "1181706092|ok" ] || fail "$1 is not a sound Fogline database"
chown --reference=. restored.db
sync restored.db

# A log that was left behind would be replayed onto the backup.
if [ -e fogline.db ] || [ -e fogline.db-wal ]; then
    replaced=$(mktemp -d replaced.XXXXXX)
    mv fogline.db* "$replaced"
    echo "The database that was here is now in $2/$replaced"
fi
mv restored.db fogline.db
