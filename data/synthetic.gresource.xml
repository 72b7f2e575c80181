<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/">
    <file>forms.ini</file>
    <file>wares.ini</file>
  </gresource>
</gresources>
