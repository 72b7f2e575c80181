data_sources = gnome.compile_resources('synthetic-resources', 'synthetic.gresource.xml',
  c_name: 'ost_synthetic',
  extra_args: '--manual-register',
)
