install_data('compatdash.bash', rename: 'compatdash',
  install_dir: get_option('datadir') / 'bash-completion' / 'completions')

scdoc = find_program('scdoc', required: false)
if scdoc.found()
  custom_target('manual page', input: 'compatdash.1.scd', output: 'compatdash.1',
    command: scdoc, feed: true, capture: true,
    install: true, install_dir: get_option('mandir') / 'man1')
else
  warning('scdoc is missing, so the manual page is not installed')
endif
