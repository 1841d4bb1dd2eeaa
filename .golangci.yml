version: "2"
linters:
  default: standard
  enable: [copyloopvar, depguard, errorlint, misspell, nilerr, revive, unconvert, unparam, usestdlibvars]
  settings:
    errcheck:
      exclude-functions:
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
        - (*os.File).Close
        - (*github.com/gofrs/flock.Flock).Close
        - os.RemoveAll
    revive:
      enable-default-rules: true
      rules:
        - name: dot-imports
          arguments: [{allowedPackages: [permtui/layers/layerstest]}]
    # Imports run one way: ui, fixes, resolve, layers. Only ui knows Charm.
    depguard:
      rules:
        below-ui:
          files: ["**/fixes/**", "**/resolve/**", "**/layers/**"]
          deny: [{pkg: permtui/ui}, {pkg: github.com/charmbracelet}]
        below-fixes:
          files: ["**/resolve/**", "**/layers/**"]
          deny: [{pkg: permtui/fixes}]
        below-resolve:
          files: ["**/layers/**"]
          deny: [{pkg: permtui/resolve}]
        resolve-is-pure:
          files: ["**/resolve/**", "!$test"]
          deny: [{pkg: os}]
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
