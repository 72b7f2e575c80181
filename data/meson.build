# The engine asks for this resource by name, so a static link keeps it.
data_sources = gnome.compile_resources('synthetic-resources', 'synthetic.gresource.xml',
  c_name: 'ost_synthetic',
)
