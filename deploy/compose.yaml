x-container: &container
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  restart: unless-stopped
  init: true
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  volumes: ["data:/data"]
  logging:
    driver: local

services:
  bot:
    <<: *container
    environment:
      DISCORD_TOKEN: ${DISCORD_TOKEN-}
      GADGETEER_COMMANDS_A_MINUTE: ${GADGETEER_COMMANDS_A_MINUTE-}
      GADGETEER_REQUESTS_A_SECOND: ${GADGETEER_REQUESTS_A_SECOND-}
    stop_grace_period: 30s

  backups:
    <<: *container
    command: [backups.sh]
    network_mode: none
    healthcheck:
      disable: true

volumes:
  data:
    name: gadgeteer-data
