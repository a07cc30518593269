#!/bin/sh
# Usage: venv.sh REQUIREMENTS. Brings .venv up to those pins, and does nothing if it already has them.
set -eu

requirements=$1
stamp=.venv/$requirements.installed
wanted=$(cat "$requirements" pyproject.toml | cksum)
# A .venv holds absolute paths, so one that has been moved is made again.
here=$(pwd -P)

fail() {
    echo "$1" >&2
    exit 1
}

find_python() {
    for python in ${PYTHON:-python3 python3.14 python3.13 python3.12 python3.11 python}; do
        "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && return
    done
    found=$("${PYTHON:-python3}" --version 2>&1) || found=none
    fail "Geoza Table needs Python 3.11 or later (found: $found). Install it, or name it: make run PYTHON=/path/to/python"
}

if [ ! -x .venv/bin/python ] || [ ! -x .venv/bin/pip ] || [ "$(cat .venv/home 2>/dev/null || echo "$here")" != "$here" ]; then
    find_python
    "$python" -c 'import ensurepip, venv' 2>/dev/null ||
        fail "This Python lacks its venv module. On Debian or Ubuntu: sudo apt-get install python3-venv"
    "$python" -m venv --clear .venv
    echo "$here" >.venv/home
fi

if [ "$(cat "$stamp" 2>/dev/null)" != "$wanted" ]; then
    echo "Installing $requirements into .venv. The first time takes a minute or two."
    .venv/bin/python -m pip install --quiet --disable-pip-version-check --requirement "$requirements"
    .venv/bin/python -m pip install --quiet --disable-pip-version-check --no-deps --editable .
    echo "$wanted" >"$stamp"
fi
