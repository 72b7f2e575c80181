<?xml version="1.0" encoding="UTF-8"?>
<schemalist gettext-domain="ostrakon">
  <schema id="org.ostrakon.Ostrakon.gallery" path="/org/ostrakon/Ostrakon/gallery/">
    <key name="view" type="s">
      <choices><choice value="grid"/><choice value="map"/></choices>
      <default>'grid'</default>
      <summary>Whether the collection is shown as a gallery or as a map</summary>
    </key>
    <key name="sort" type="s">
      <choices>
        <choice value="class"/><choice value="name"/><choice value="inventory"/>
        <choice value="size"/><choice value="triangles"/>
      </choices>
      <default>'class'</default>
      <summary>What the gallery is sorted by</summary>
    </key>
    <key name="reversed" type="b">
      <default>false</default>
      <summary>Whether the gallery's order is reversed</summary>
    </key>
    <key name="thumbnail-size" type="i">
      <range min="64" max="256"/>
      <default>128</default>
      <summary>The side of a thumbnail, in pixels</summary>
    </key>
    <key name="details" type="b">
      <default>true</default>
      <summary>Whether the chosen vessel's details are shown</summary>
    </key>
  </schema>
</schemalist>
