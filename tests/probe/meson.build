# Lets the site tests put one question to this project's parsers and to another implementation.
packaging_probe = executable('packaging-probe', 'packaging_probe.c', dependencies: core,
  link_language: 'cpp')
