sources = run_command('find', '.', '(', '-name', '*.c', '-o', '-name', '*.cc', ')', '!', '-name',
  'main.c', check: true).stdout().split()

includes = include_directories('.')
core = declare_dependency(
  link_with: static_library('compatdash', sources, builtin_files,
    include_directories: includes, dependencies: libraries),
  include_directories: includes,
  dependencies: libraries)

program = executable('compatdash', 'cli/main.c', dependencies: core, link_language: 'cpp',
  install: true)
