<?xml version="1.0" encoding="UTF-8"?>
<schemalist>
  <schema id="org.ostrakon.Ostrakon.tray" path="/org/ostrakon/Ostrakon/tray/">
    <key name="folder" type="ay">
      <default>b''</default>
      <summary>The folder of sherds that was opened last</summary>
    </key>
    <key name="together" type="b">
      <default>false</default>
      <summary>Whether all the sherds that go with a vessel are seated on it</summary>
    </key>
    <key name="same-size" type="b">
      <default>false</default>
      <summary>Whether the tray's sherds match only at true size</summary>
    </key>
  </schema>
</schemalist>
