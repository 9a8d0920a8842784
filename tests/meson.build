check = dependency('check', required: get_option('tests'))
if check.found()
  subdir('unit')
endif

subdir('probe')
if get_option('fuzz')
  subdir('fuzz')
endif

# The site tests and the command-line cases. The system's Python comes first, since that is the
# one for which the package manager installs pytest.
pytest = find_program('pytest-3', 'pytest', required: get_option('tests'))
if pytest.found()
  test('site', pytest, args: ['-q', 'site', 'test_cases.py'], workdir: meson.current_source_dir(),
    env: {'COMPATDASH': program.full_path(), 'PYTHONDONTWRITEBYTECODE': '1'},
    depends: program, suite: 'site', timeout: 3600)
elif not get_option('tests').disabled()
  warning('pytest is missing, so `meson test` leaves out the site tests')
endif
