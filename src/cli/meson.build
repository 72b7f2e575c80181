cli = executable('ostrakon-cli',
  run_command(list_files, '*.c', '.', check: true).stdout().split(),
  dependencies: engine,
  install: true,
)
programs += cli
