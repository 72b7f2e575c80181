<?xml version="1.0" encoding="UTF-8"?>
<schemalist>
  <schema id="org.ostrakon.Ostrakon" path="/org/ostrakon/Ostrakon/">
    <key name="window-width" type="i">
      <default>1280</default>
      <summary>Width of the window</summary>
    </key>
    <key name="window-height" type="i">
      <default>820</default>
      <summary>Height of the window</summary>
    </key>
    <key name="window-maximized" type="b">
      <default>false</default>
      <summary>Whether the window is maximised</summary>
    </key>
    <key name="page" type="s">
      <default>'match'</default>
      <summary>The page that was shown last</summary>
    </key>
    <key name="style" type="s">
      <choices>
        <choice value="system"/>
        <choice value="light"/>
        <choice value="dark"/>
      </choices>
      <default>'system'</default>
      <summary>Light or dark style</summary>
    </key>
    <key name="recent" type="aay">
      <default>[]</default>
      <summary>The folders of recent collections, newest first</summary>
    </key>
    <key name="reopen" type="b">
      <default>true</default>
      <summary>Whether the last collection is opened at the start</summary>
    </key>
    <key name="project" type="ay">
      <default>b''</default>
      <summary>The project file that holds the records; empty for the usual one</summary>
    </key>
    <key name="method" type="s">
      <default>''</default>
      <summary>The retrieval method; empty for the default</summary>
    </key>
    <key name="vessel" type="ay">
      <default>b''</default>
      <summary>The vessel that was chosen last, by its path below the collection</summary>
    </key>
    <key name="vessel-list" type="b">
      <default>true</default>
      <summary>Whether the Match page lists the vessels</summary>
    </key>
    <key name="cap" type="b">
      <default>true</default>
      <summary>Whether cuts are capped</summary>
    </key>
    <key name="same-size" type="b">
      <default>false</default>
      <summary>Whether only matches at true size count</summary>
    </key>
    <key name="leave-out" type="b">
      <default>false</default>
      <summary>Whether the source of a piece is left out of the search</summary>
    </key>
    <key name="picture" type="s">
      <choices>
        <choice value="automatic"/>
        <choice value="camera"/>
        <choice value="unrolled"/>
      </choices>
      <default>'automatic'</default>
      <summary>How the range image sees the piece</summary>
    </key>
    <key name="heat-map" type="b">
      <default>true</default>
      <summary>Whether a seated piece is coloured by its deviation</summary>
    </key>
    <key name="side-by-side" type="b">
      <default>false</default>
      <summary>Whether the chosen match is shown beside the seated piece</summary>
    </key>
    <key name="compare" type="b">
      <default>false</default>
      <summary>Whether a second method's ranking is shown</summary>
    </key>
    <key name="pixel-size" type="d">
      <default>0.1</default>
      <summary>The pixel size of the last depth image, in millimetres</summary>
    </key>
    <key name="depth-step" type="d">
      <default>0.01</default>
      <summary>The depth step of the last depth image, in millimetres</summary>
    </key>
    <key name="orthographic" type="b">
      <default>true</default>
      <summary>Whether 3D views are without perspective</summary>
    </key>
    <key name="scan-colours" type="b">
      <default>true</default>
      <summary>Whether 3D views show a scan's own colours and textures</summary>
    </key>
  </schema>
</schemalist>
