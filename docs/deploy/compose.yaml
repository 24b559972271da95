# Put DOMAIN and POSTGRES_PASSWORD (letters and digits) in a file .env beside this one, then: docker compose up -d
# The set-up link is in: docker compose logs auditorium
services:
  auditorium:
    build:
      context: ../..
      dockerfile: docs/deploy/Dockerfile
    restart: unless-stopped
    ports: ["443:8080"]
    environment:
      AUDITORIUM_URL: https://${DOMAIN:?set DOMAIN}
      AUDITORIUM_AUTO_HTTPS: "true"
      AUDITORIUM_DATABASE: postgres://auditorium:${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD}@postgres/auditorium?sslmode=disable
    volumes: ["data:/data"]
    depends_on:
      postgres: { condition: service_healthy }

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: auditorium
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: ["CMD", "pg_isready", "-h", "127.0.0.1", "-U", "auditorium"]
      interval: 5s

volumes:
  data:
  postgres:
