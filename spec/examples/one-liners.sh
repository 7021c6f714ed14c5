#!/bin/sh
# The protocol from a shell. `fogline` must be on the PATH.
set -eu

# Where to fire next, in a game on paper: E5 was a hit, and the other side fired at A1.
printf 'new seabattle seat=1\nmove E5 result=hit\nmove A1\ngo\n' | fogline --strict | sed -n 's/^ok move=//p'

# The record of a game that the engine plays against itself, replayed to see who won.
printf 'new stratego variant=mini\nauto plies=all level=easy\nrecord\n' | fogline | sed -n 's/^| //p' | fogline --strict | tail -n 1
