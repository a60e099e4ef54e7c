# docs/reference/hosting.md says how to use this.
services:
  ringside:
    build: .
    init: true
    restart: unless-stopped
    environment:
      RINGSIDE_URL: ${RINGSIDE_URL:?Set it to the address that phones will use}
      TZ: ${TZ:?Set it to the time zone that you play in, such as Europe/London}
    ports:
      # Only the HTTPS proxy on this computer may reach it.
      - 127.0.0.1:8000:8000
    volumes:
      - data:/data

volumes:
  data:
