sources += files(
  'pep440.c',
  'pep440_specifiers.c',
  'requirement.c',
  'semver.c',
  'wheel_name.c',
  'wheel_tags.c',
  'wheel_target.c',
)
