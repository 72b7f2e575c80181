project('ostrakon', 'c',
  version: '0.1.0',
  meson_version: '>= 1.0.0',
  default_options: ['warning_level=2', 'optimization=3', 'debug=false', 'b_staticpic=false',
                    'b_pie=true'],
)

app_id = 'org.ostrakon.Ostrakon'
cc = meson.get_compiler('c')
if cc.get_id() != 'gcc' or cc.version().version_compare('<16')
  error('Ostrakon needs GCC 16 or later, but the compiler is @0@ @1@. Name another in CC.'.format(
    cc.get_id(), cc.version()))
endif
fs = import('fs')
gnome = import('gnome')
i18n = import('i18n')

config = configuration_data()
config.set_quoted('OST_APP_ID', app_id)
config.set_quoted('OST_VERSION', meson.project_version())
config.set_quoted('GETTEXT_PACKAGE', meson.project_name())
foreach folder : ['localedir', 'libexecdir', 'datadir']
  config.set_quoted('OST_' + folder.to_upper(), get_option('prefix') / get_option(folder))
endforeach
config.set10('OST_VECTOR_DISPATCH', get_option('vector_dispatch'))
configure_file(output: 'config.h', configuration: config)

add_project_arguments(
  '-std=gnu23', # which the c_std option of meson 1.0 cannot name
  '-D_GNU_SOURCE',
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74', '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74',
  '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8', '-DGDK_VERSION_MAX_ALLOWED=GDK_VERSION_4_8',
  '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2', '-DADW_VERSION_MAX_ALLOWED=ADW_VERSION_1_2',
  '-DG_LOG_DOMAIN="Ostrakon"',
  # No fused multiply-add, so that every CPU computes the same bits; the rest lets loops vectorise.
  '-ffp-contract=off', '-fno-math-errno', '-fno-trapping-math', '-fopenmp-simd',
  '-Wshadow', '-Wformat=2', '-Wmissing-prototypes', '-Wundef', '-Wvla', '-Wpointer-arith',
  '-Wwrite-strings', '-Wduplicated-cond', '-Wlogical-op',
  # Callbacks have the parameters that their caller gives them.
  '-Wno-unused-parameter', '-Wno-missing-field-initializers',
  language: 'c',
)

list_files = find_program('build-aux/list-files')

subdir('src')
subdir('data/desktop')
subdir('po')
if get_option('tests')
  subdir('tests')
endif
