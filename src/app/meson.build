app_deps = [engine]
foreach name : ['libadwaita-1', 'epoxy']
  app_deps += dependency(name, include_type: 'system')
endforeach

# Every template and resource is bundled under its path in the source tree.
root = meson.project_source_root()
entries = []
foreach path : (run_command(list_files, '*.ui', root / 'ui', check: true).stdout()
                + run_command(list_files, '*.*', root / 'resources', check: true).stdout()).strip().split('\n')
  entries += '<file>@0@</file>'.format(path.replace(root + '/', ''))
endforeach
resources = gnome.compile_resources('resources',
  configure_file(input: 'resources.xml.in', output: 'resources.xml',
                 configuration: {'FILES': '\n    '.join(entries)}),
  source_dir: root,
)

# Compiled beside the program, which finds it there until it is installed.
schemas = run_command(list_files, '*.gschema.xml', root / 'data', check: true).stdout().strip().split('\n')
compiled_schemas = custom_target('schemas',
  input: schemas,
  output: 'gschemas.compiled',
  command: [find_program('glib-compile-schemas'), '--strict', '--targetdir=@OUTDIR@', root / 'data'],
  build_by_default: true,
)
install_data(schemas, install_dir: get_option('datadir') / 'glib-2.0/schemas')

app_sources = []
foreach source : run_command(list_files, '*.c', '.', check: true).stdout().split()
  if source != './main.c'
    app_sources += source.substring(2)
  endif
endforeach

app = declare_dependency(
  link_whole: static_library('ostrakon-app', app_sources, resources, compiled_schemas,
                             dependencies: app_deps),
  dependencies: app_deps,
)
programs += executable('ostrakon', 'main.c', dependencies: app, install: true)

pages = run_command(list_files, '*.*', root / 'docs', check: true).stdout().strip().split('\n')
pages += root / 'data/manual.css'
pages += fs.exists(root / 'README.md') ? root / 'README.md' : []
# Help finds it beside the program too.
custom_target('manual',
  output: 'manual',
  command: [find_program(root / 'build-aux/make-manual'), root, '@OUTPUT@'],
  depend_files: pages,
  install: true,
  install_dir: get_option('datadir') / meson.project_name(),
)
