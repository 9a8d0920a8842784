# The layers, lowest first.
sources = []
foreach layer : ['base', 'version', 'model', 'read', 'output', 'render', 'build', 'net', 'cli']
  subdir(layer)
endforeach

includes = include_directories('.')
core = declare_dependency(
  link_with: static_library('compatdash', sources, builtin_files,
    include_directories: includes, dependencies: libraries),
  include_directories: includes,
  dependencies: libraries)

program = executable('compatdash', 'cli/main.c', dependencies: core, link_language: 'cpp',
  install: true)
