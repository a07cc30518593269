#!/bin/sh
# Usage: apt.sh PACKAGE... Installs them if that needs no password, and otherwise fails.
set -eu

command -v apt-get >/dev/null || exit 1
sudo=
if [ "$(id -u)" != 0 ]; then
    sudo="sudo -n"
    $sudo true 2>/dev/null || exit 1
fi

echo "Installing $*"
# One unreachable source fails the update, though the others may have all that is needed.
$sudo apt-get update -qq || true
$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends "$@" >/dev/null
