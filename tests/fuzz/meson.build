executable('fuzz', 'fuzz.c', 'formats.c', 'grammars.c', dependencies: core,
  link_args: '-fsanitize=fuzzer', link_language: 'cpp')
