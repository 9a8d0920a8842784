sources += files(
  'build.c',
  'starter.c',
  'summary.c',
)
