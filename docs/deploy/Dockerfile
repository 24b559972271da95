# From the root of the repository: docker build -f docs/deploy/Dockerfile -t auditorium .
FROM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN CGO_ENABLED=0 go build -trimpath -ldflags="-s -w" -o /auditorium ./cmd/auditorium && mkdir /data

FROM scratch
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /auditorium /auditorium
COPY --from=build --chown=65532:65532 /data /data
USER 65532:65532
ENV AUDITORIUM_DATA=/data AUDITORIUM_ADDR=:8080 TMPDIR=/data
VOLUME /data
EXPOSE 8080
ENTRYPOINT ["/auditorium"]
CMD ["serve"]
