# What the desktop, the shell and man know of the installed programs.
datadir = get_option('datadir')
po_dir = meson.project_source_root() / 'po'

install_data('completion.bash', rename: 'ostrakon-cli', install_dir: datadir / 'bash-completion/completions')
cli_page = custom_target('man',
  input: 'ostrakon-cli.1.in',
  output: 'ostrakon-cli.1',
  command: [find_program('../../build-aux/make-man'), '@INPUT@', cli],
  capture: true,
  install: true,
  install_dir: get_option('mandir') / 'man1',
)

if not get_option('app')
  subdir_done()
endif

desktop_file = i18n.merge_file(type: 'desktop',
  input: app_id + '.desktop.in',
  output: app_id + '.desktop',
  po_dir: po_dir,
  install: true,
  install_dir: datadir / 'applications',
)
metainfo = i18n.merge_file(
  input: app_id + '.metainfo.xml.in',
  output: app_id + '.metainfo.xml',
  po_dir: po_dir,
  install: true,
  install_dir: datadir / 'metainfo',
)
install_data(app_id + '.mime.xml', rename: app_id + '.xml', install_dir: datadir / 'mime/packages')
install_data(app_id + '.svg', install_dir: datadir / 'icons/hicolor/scalable/apps')
install_data(app_id + '-symbolic.svg', install_dir: datadir / 'icons/hicolor/symbolic/apps')
install_man('ostrakon.1')
gnome.post_install(glib_compile_schemas: true, gtk_update_icon_cache: true, update_mime_database: true,
                   update_desktop_database: true)

if get_option('tests')
  test('test-desktop', find_program('../../tests/data/test-desktop'),
    args: [desktop_file, metainfo, cli_page, cli],
    workdir: meson.project_build_root(),
    suite: 'data',
    protocol: 'tap',
    timeout: 120,
  )
endif
