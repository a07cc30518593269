#!/bin/sh
# Makes sure that the browser tests have a Chromium, or prints the line that installs one and fails.
set -eu

found() {
    command -v chromium >/dev/null || command -v chromium-browser >/dev/null || .venv/bin/python -c '
from playwright.sync_api import sync_playwright
with sync_playwright() as playwright:
    playwright.chromium.launch().close()' 2>/dev/null
}

found && exit 0
# Ubuntu's package only leads to a snap, so there it is left to Playwright.
if grep -qsx 'ID=debian' /etc/os-release; then
    sh scripts/apt.sh chromium && found && exit 0
fi
if .venv/bin/playwright install --only-shell chromium; then
    found && exit 0
    # Playwright's build needs system libraries, which it installs with apt.
    if [ "$(id -u)" = 0 ] || sudo -n true 2>/dev/null; then
        .venv/bin/playwright install-deps chromium && found && exit 0
    fi
fi
echo "The browser tests need Chromium. To install it: .venv/bin/playwright install --with-deps chromium" >&2
exit 1
