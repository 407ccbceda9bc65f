services:
  fracas:
    build: .
    env_file: .env
    environment:
      FRACAS_DATABASE: /data/fracas.db # on the volume, whatever .env says
    volumes:
      - data:/data
    init: true
    restart: unless-stopped
    logging:
      options:
        max-size: 10m
        max-file: "3"

volumes:
  data:
