version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - gocognit
    - gocritic
    - intrange
    - misspell
    - modernize
    - nilerr
    - noctx
    - nolintlint
    - revive
    - rowserrcheck
    - sqlclosecheck
    - thelper
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
    - wastedassign
  settings:
    gocognit:
      min-complexity: 25
    misspell:
      mode: restricted
    nolintlint:
      require-explanation: true
      require-specific: true
    depguard:
      rules:
        compute-is-pure:
          files: ["**/internal/compute/**", "!$test"]
          list-mode: strict
          allow:
            - $gostd
            - lowdim/internal/compute
            - lowdim/internal/fault
            - gonum.org/v1/gonum
            - golang.org/x/sys/cpu
            - github.com/dustin/go-humanize
            - github.com/mmcloughlin/avo
          deny:
            - { pkg: net/http, desc: compute knows nothing of HTTP }
            - { pkg: database/sql, desc: compute knows nothing of SQL }
            - { pkg: os, desc: compute knows nothing of files }
            - { pkg: image, desc: compute knows nothing of drawing }
        echo-stays-in-server:
          files: ["!**/internal/server/**"]
          deny:
            - { pkg: github.com/labstack/echo, desc: only the server imports Echo }
        river-stays-in-jobs:
          files: ["!**/internal/jobs/**"]
          deny:
            - { pkg: github.com/riverqueue, desc: only jobs imports River }
        nothing-imports-the-server:
          files: ["**/internal/**", "**/web/**", "!$test"]
          deny:
            - { pkg: lowdim/internal/server, desc: imports point down }
        below-jobs:
          files: ["**/internal/{session,store,blob,analysis,samples,ingest,table,plots}/**", "!$test"]
          deny:
            - { pkg: lowdim/internal/jobs, desc: imports point down }
            - { pkg: lowdim/web, desc: imports point down }
        below-storage:
          files: ["**/internal/{analysis,samples,ingest,table,plots}/**"]
          deny:
            - { pkg: lowdim/internal/session, desc: imports point down }
            - { pkg: lowdim/internal/store, desc: imports point down }
            - { pkg: lowdim/internal/blob, desc: imports point down }
  exclusions:
    generated: strict

formatters:
  enable: [gofumpt, goimports]
  settings:
    gofumpt:
      module-path: lowdim
    goimports:
      local-prefixes: [lowdim]
