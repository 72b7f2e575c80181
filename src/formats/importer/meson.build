programs += executable('ostrakon-importer', 'main.c', 'scene-unit.c',
  include_directories: includes,
  dependencies: [
    cc.find_library('m'),
    dependency('assimp', include_type: 'system'),
    dependency('gio-2.0', include_type: 'system'),
  ],
  install: true,
  install_dir: get_option('libexecdir'),
)
