#!/bin/sh
trap : INT  # Ctrl-C is for the site
"$(dirname "$0")/bin/run" --open "$@" && exit
status=$?
printf 'Press Return to close this window. '
read -r _
exit $status
