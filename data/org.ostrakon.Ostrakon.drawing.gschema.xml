<?xml version="1.0" encoding="UTF-8"?>
<schemalist gettext-domain="ostrakon">
  <schema id="org.ostrakon.Ostrakon.drawing" path="/org/ostrakon/Ostrakon/drawing/">
    <key name="section-right" type="b">
      <default>false</default>
      <summary>Whether drawings and reports show the section on the right</summary>
    </key>
    <key name="ratio" type="u">
      <range min="0" max="4"/>
      <default>0</default>
      <summary>Drawings are at 1 to this; 0 chooses a scale that fits a page</summary>
    </key>
    <key name="shaded" type="b">
      <default>false</default>
      <summary>Whether a drawing shows the exterior as a shaded picture</summary>
    </key>
  </schema>
</schemalist>
