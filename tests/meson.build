test_env = environment({
  'G_TEST_SRCDIR': meson.current_source_dir(),
  'G_TEST_BUILDDIR': meson.current_build_dir(),
  'G_SLICE': 'always-malloc',
})

support_lib = static_library('test-support',
  run_command(list_files, '*.c', 'support', check: true).stdout().split(),
  dependencies: engine,
)
support = declare_dependency(
  link_with: support_lib,
  include_directories: '.',
  dependencies: [engine, cc.find_library('vl', has_headers: 'vl/sift.h')],
)

foreach source : run_command(list_files, 'test-*.c', 'base', 'mesh', 'synthetic', 'formats', 'views',
                             'features', 'methods', 'collection', 'evaluation', 'figures', 'cli',
                             check: true).stdout().split()
  name = fs.stem(source)
  test(name, executable(name, source, dependencies: support),
    suite: source.split('/')[0],
    env: test_env,
    depends: programs,
    protocol: 'tap',
    timeout: 300,
  )
endforeach

foreach folder : ['bench', 'fuzz'] + (get_option('app') ? ['app'] : [])
  if fs.exists(folder / 'meson.build')
    subdir(folder)
  endif
endforeach
