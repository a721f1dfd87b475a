#!/bin/sh
trap : INT  # Ctrl-C is for the site
self=$0  # it may be a link, and older Macs have no readlink -f
while link=$(readlink "$self"); do case $link in /*) self=$link ;; *) self=$(dirname "$self")/$link ;; esac; done
"$(dirname "$self")/bin/run" --open "$@" && exit
status=$?
printf 'Press Return to close this window. '
read -r _
exit $status
