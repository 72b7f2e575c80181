harness = declare_dependency(
  link_with: static_library('test-harness',
    run_command(list_files, '*.c', 'harness', check: true).stdout().split(),
    c_args: '-DSCHEMA_FOLDER="@0@"'.format(fs.parent(compiled_schemas.full_path())),
    dependencies: [support, app_deps],
  ),
  dependencies: [support, app, dependency('x11')],
)

# GTK and Mesa leak, in stacks that cannot be told from ours. The harness checks instead that each
# window's workspace is freed.
window_env = test_env
window_env.append('ASAN_OPTIONS', 'detect_leaks=0')

foreach source : run_command(list_files, 'test-*.c', '.', check: true).stdout().split()
  name = fs.stem(source)
  program = executable(name, fs.name(source), dependencies: harness)
  foreach graphics : name == 'test-viewport' ? ['', 'gl-gles', 'gl-disable'] : ['']
    test('-'.join([name, graphics]).strip('-'), program,
      args: graphics == '' ? [] : '--graphics=' + graphics,
      suite: 'app',
      env: window_env,
      depends: programs,
      protocol: 'tap',
      priority: 1, # they are the longest
      timeout: 600,
    )
  endforeach
endforeach

executable('bench-window', 'bench-window.c', dependencies: harness)
