FROM python:3.13-slim

WORKDIR /source
COPY pyproject.toml constraints.txt README.md LICENSE ./
COPY companion companion
COPY league league
COPY templates templates
COPY fixtures fixtures
RUN pip install --no-cache-dir -c constraints.txt ".[postgres]"

# A new volume takes the owner of the folder that it is mounted on.
RUN useradd --uid 10001 ringside && install -d -o ringside -m 700 /data
USER ringside
WORKDIR /data
ENV RINGSIDE_DATA=/data
VOLUME /data

EXPOSE 8000
HEALTHCHECK --start-period=2m CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/health/')"]
CMD ["ringside", "serve", "--lan", "--no-browser"]
