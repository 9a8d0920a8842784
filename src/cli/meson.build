sources += files(
  'build.c',
  'build_options.c',
  'diff.c',
  'fetch.c',
  'init.c',
  'options.c',
  'query.c',
  'serve.c',
)
