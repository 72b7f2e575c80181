<?xml version="1.0" encoding="UTF-8"?>
<!-- The formats that shared-mime-info does not know. -->
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="model/x-ply">
    <comment>PLY 3D model</comment>
    <glob pattern="*.ply"/>
  </mime-type>
  <mime-type type="model/x-off">
    <comment>OFF 3D model</comment>
    <glob pattern="*.off"/>
  </mime-type>
  <mime-type type="model/x-xyz">
    <comment>XYZ point cloud</comment>
    <glob pattern="*.xyz" weight="40"/>
    <glob pattern="*.pts" weight="40"/>
  </mime-type>
  <mime-type type="model/vnd.collada+xml">
    <comment>COLLADA 3D model</comment>
    <glob pattern="*.dae"/>
  </mime-type>
  <mime-type type="model/x-fbx">
    <comment>FBX 3D model</comment>
    <glob pattern="*.fbx"/>
  </mime-type>
  <mime-type type="model/x3d+xml">
    <comment>X3D 3D model</comment>
    <glob pattern="*.x3d"/>
  </mime-type>
</mime-info>
