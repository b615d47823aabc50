#!/bin/sh
# One backup a day. It goes by the newest one's age, so restarts neither skip a day nor
# rotate older backups away.
set -u
folder="$(dirname "$GADGETEER_DATABASE")/backups"
while true; do
    if [ ! -d "$folder" ] || [ -z "$(find "$folder" -name '*.db' -mtime -1)" ]; then
        gadgeteer backup --keep 14
    fi
    sleep 3600
done
