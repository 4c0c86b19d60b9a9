packages:
  - packages/*
  - apps/*
  - tooling/*
