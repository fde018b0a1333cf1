# With prdigest.toml at the top of the checkout, and the tokens in the environment:
#   docker compose --file deploy/compose.yaml up --detach --build
name: prdigest

services:
  prdigest:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    restart: unless-stopped
    init: true  # as process 1, Python would ignore a SIGTERM that comes while it starts
    environment:
      SLACK_BOT_TOKEN: ${SLACK_BOT_TOKEN:?set it to the bot token, xoxb-...}
      SLACK_APP_TOKEN: ${SLACK_APP_TOKEN:-}
      SLACK_SIGNING_SECRET: ${SLACK_SIGNING_SECRET:-}
      GITHUB_TOKEN: ${GITHUB_TOKEN:-}
      GITHUB_APP_ID: ${GITHUB_APP_ID:-}
      GITHUB_APP_KEY_FILE: ${GITHUB_APP_KEY_FILE:-}  # its path in the container
      SUMMARIES_API_KEY: ${SUMMARIES_API_KEY:-}
      PRDIGEST_DB: ${PRDIGEST_DB:-/var/lib/prdigest/prdigest.db}
    volumes:
      - data:/var/lib/prdigest
      - type: bind
        source: ../prdigest.toml
        target: /etc/prdigest/prdigest.toml
        read_only: true
        bind:
          create_host_path: false  # or a missing file would turn into a folder
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging:
      driver: local  # it rotates

volumes:
  data:
