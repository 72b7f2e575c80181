<?xml version="1.0" encoding="UTF-8"?>
<schemalist gettext-domain="ostrakon">
  <schema id="org.ostrakon.Ostrakon.evaluate" path="/org/ostrakon/Ostrakon/evaluate/">
    <key name="methods" type="as">
      <default>[]</default>
      <summary>The methods to evaluate, or none for the default method</summary>
    </key>
    <key name="protocol" type="u">
      <range min="0" max="2"/>
      <default>0</default>
      <summary>The queries: 0 for slices, 1 for whole vessels, 2 for a folder</summary>
    </key>
    <key name="count" type="u">
      <range min="1" max="100000"/>
      <default>50</default>
      <summary>How many slices are cut at each share</summary>
    </key>
    <key name="seed" type="u">
      <range min="0" max="999999"/>
      <default>1</default>
      <summary>The seed that chooses the vessels and cuts</summary>
    </key>
    <key name="leave-out" type="b">
      <default>false</default>
      <summary>Whether a query’s source is left out of the search</summary>
    </key>
    <key name="cap" type="b">
      <default>true</default>
      <summary>Whether slices are capped</summary>
    </key>
    <key name="upright" type="b">
      <default>false</default>
      <summary>Whether slices stand upright and are seen from the side</summary>
    </key>
    <key name="remesh" type="b">
      <default>true</default>
      <summary>Whether slices are remeshed, turned, moved and scaled</summary>
    </key>
  </schema>
</schemalist>
