FROM python:3.11-slim-bookworm

# Pango sets the type in PDFs. Noto covers scripts that the site's own fonts lack.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends \
        libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0 fonts-dejavu-core fonts-noto-core fonts-noto-cjk \
    && rm -rf /var/lib/apt/lists/*

COPY requirements.txt /src/
RUN pip install --no-cache-dir --requirement /src/requirements.txt
COPY . /src
RUN pip install --no-cache-dir --no-deps /src

# A new named volume takes its owner from this folder.
RUN useradd --create-home --uid 1000 geoza && install --directory --owner geoza --mode 700 /data
USER geoza
WORKDIR /home/geoza
ENV GEOZA_DATA_DIR=/data PYTHONUNBUFFERED=1
VOLUME /data
EXPOSE 8000
CMD ["geoza", "serve"]
