# Each file here is linked into one program, and registers its own suite.
unit_sources = run_command('find', '.', '-name', '*.c', check: true).stdout().split()

unit = executable('unit', unit_sources, dependencies: [core, check], link_language: 'cpp')
test('unit', unit, workdir: meson.project_source_root(), suite: 'unit', timeout: 600)
