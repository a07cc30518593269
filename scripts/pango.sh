#!/bin/sh
# Makes sure that WeasyPrint can load Pango, or prints the line that installs it and fails.
# With --once, it neither repeats an install that failed nor checks again after a success.
set -eu

# Noto draws names in the scripts that the site's own fonts lack.
packages="libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0 fonts-noto-core fonts-noto-cjk"
once=${1:-}

if [ -d /opt/homebrew/lib ]; then
    export DYLD_FALLBACK_LIBRARY_PATH=/opt/homebrew/lib:/usr/local/lib:/usr/lib
fi

loads() {
    .venv/bin/python -c 'import weasyprint' >/dev/null 2>&1 && touch .venv/pango-found
}

if [ -n "$once" ] && [ -e .venv/pango-found ] || loads; then
    exit 0
fi

if command -v apt-get >/dev/null; then
    install="sh scripts/apt.sh $packages" advice="sudo apt-get install $packages"
elif command -v dnf >/dev/null; then
    install=false advice="sudo dnf install pango default-fonts"
elif command -v pacman >/dev/null; then
    install=false advice="sudo pacman -S pango noto-fonts noto-fonts-cjk"
else
    install="brew install pango" advice="brew install pango"
fi

if [ -z "$once" ] || [ ! -e .venv/pango-tried ]; then
    touch .venv/pango-tried
    $install && loads && exit 0
fi
echo "PDFs need Pango. To install it: $advice" >&2
exit 1
