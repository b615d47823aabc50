#!/bin/sh
# Discord resets a token after 1,000 logins in a day, which Docker's own back-off can exceed.
set -eu
started="$GADGETEER_DATABASE.started"
if [ -e "$started" ] && [ -n "$(find "$started" -mmin -2)" ]; then
    echo "The last start was under two minutes ago. Waiting two minutes before logging in."
    sleep 120
fi
touch "$started"
exec gadgeteer run
