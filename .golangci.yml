version: "2"

run:
  timeout: 15m
  build-tags: [record, manual, promptfoo, python, schemathesis, simulation]

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - durationcheck
    - errorlint
    - gocognit
    - gocritic
    - intrange
    - makezero
    - nilerr
    - noctx
    - nolintlint
    - revive
    - rowserrcheck
    - unconvert
    - usestdlibvars
    - usetesting
    - wastedassign
  settings:
    gocognit:
      min-complexity: 30
    nolintlint:
      require-explanation: true
      require-specific: true
    revive:
      rules:
        - name: exported
          arguments: [disable-stuttering-check]
        - name: package-comments
        - name: context-as-argument
          arguments: [{allow-types-before: "*testing.T,testing.TB"}]
        - name: error-return
        - name: indent-error-flow
        - name: receiver-naming
        - name: unused-parameter
        - name: unreachable-code
    # A folder imports only the folders below it in docs/architecture.md.
    depguard:
      rules:
        web:
          files: ["${config-path}/web/**"]
          deny:
            - pkg: auditorium/cmd
            - pkg: auditorium/api
            - pkg: auditorium/internal/database
            - pkg: gorm.io
            - pkg: github.com/casbin
        api:
          files: ["${config-path}/api/**"]
          deny:
            - pkg: auditorium/cmd
            - pkg: auditorium/web
            - pkg: auditorium/internal/database
            - pkg: gorm.io
            - pkg: github.com/casbin
        federation:
          files: ["${config-path}/federation/**"]
          deny:
            - pkg: auditorium/cmd
            - pkg: auditorium/web
            - pkg: auditorium/api
        governance:
          files: ["${config-path}/governance/**"]
          deny:
            - pkg: auditorium/cmd
            - pkg: auditorium/web
            - pkg: auditorium/api
            - pkg: auditorium/federation
        audit:
          files: ["${config-path}/audit/**"]
          deny:
            - pkg: auditorium/cmd
            - pkg: auditorium/web
            - pkg: auditorium/api
            - pkg: auditorium/federation
            - pkg: auditorium/governance
        policies:
          files: ["${config-path}/policies/**"]
          deny:
            - pkg: auditorium/cmd
            - pkg: auditorium/web
            - pkg: auditorium/api
            - pkg: auditorium/federation
            - pkg: auditorium/governance
            - pkg: auditorium/audit
        internal:
          files: ["${config-path}/internal/**"]
          deny:
            - pkg: auditorium/cmd
            - pkg: auditorium/web
            - pkg: auditorium/api
            - pkg: auditorium/federation
            - pkg: auditorium/governance
            - pkg: auditorium/audit
            - pkg: auditorium/policies
        models:
          files: ["${config-path}/models/**"]
          deny:
            - pkg: auditorium/cmd
            - pkg: auditorium/web
            - pkg: auditorium/api
            - pkg: auditorium/federation
            - pkg: auditorium/governance
            - pkg: auditorium/audit
            - pkg: auditorium/policies
            - pkg: auditorium/internal
        activity-streams:
          files: ["$all", "!${config-path}/federation/vocab/**"]
          deny:
            - pkg: github.com/go-fed/activity
        river:
          files: ["$all", "!${config-path}/internal/jobs/**"]
          deny:
            - pkg: github.com/riverqueue
  exclusions:
    presets: [std-error-handling]
    paths: [node_modules]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

formatters:
  enable: [gofmt]
