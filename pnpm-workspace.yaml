packages:
  - packages/*
  - apps/*
  - tooling/*

# Scripts behave the same on Windows.
shellEmulator: true
# A node_modules that npm made is replaced without a question.
confirmModulesPurge: false
# The packages' install scripts only check for binaries that they ship. webgpu's lets macOS load its own.
onlyBuiltDependencies:
  - webgpu
ignoredBuiltDependencies:
  - esbuild
  - koffi
