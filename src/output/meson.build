sources += files(
  'commit.c',
  'manifest.c',
  'output.c',
)
