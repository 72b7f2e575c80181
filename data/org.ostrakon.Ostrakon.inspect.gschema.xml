<?xml version="1.0" encoding="UTF-8"?>
<schemalist gettext-domain="ostrakon">
  <schema id="org.ostrakon.Ostrakon.inspect" path="/org/ostrakon/Ostrakon/inspect/">
    <key name="part" type="s">
      <choices>
        <choice value="views"/><choice value="codebook"/><choice value="why"/><choice value="tour"/>
      </choices>
      <default>'views'</default>
      <summary>The part of the Inspect page that is shown</summary>
    </key>
    <key name="keypoints" type="b">
      <default>true</default>
      <summary>Whether keypoints are drawn on a view</summary>
    </key>
    <key name="word-map" type="b">
      <default>false</default>
      <summary>Whether a view is coloured by codeword</summary>
    </key>
  </schema>
</schemalist>
