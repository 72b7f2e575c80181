engine_deps = [
  cc.find_library('m'),
  cc.find_library('csv', has_headers: 'csv.h'),
  cc.find_library('meshoptimizer', has_headers: 'meshoptimizer.h'),
  dependency('threads'),
  dependency('gio-unix-2.0', version: '>= 2.74', include_type: 'system'),
]
foreach name : ['gdk-pixbuf-2.0', 'glu', 'json-glib-1.0', 'libpng', 'libxxhash', 'pangocairo', 'sqlite3']
  engine_deps += dependency(name, include_type: 'system')
endforeach

includes = include_directories('.', '..')
engine_sources = []
foreach source : run_command(list_files, '*.c', 'base', 'mesh', 'synthetic', 'formats', 'views',
                             'features', 'methods', 'collection', 'evaluation', 'figures',
                             check: true).stdout().split()
  if not source.startswith('formats/importer/')
    engine_sources += source
  endif
endforeach

engine_lib = static_library('ostrakon-engine', engine_sources,
  include_directories: includes,
  dependencies: engine_deps,
)
engine = declare_dependency(
  link_with: engine_lib,
  include_directories: includes,
  dependencies: engine_deps,
)

programs = []
foreach folder : ['formats/importer', 'cli'] + (get_option('app') ? ['app'] : [])
  if fs.exists(folder / 'meson.build')
    subdir(folder)
  endif
endforeach
