<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-diorama-scene">
    <comment>Diorama scene or project</comment>
    <sub-class-of type="application/json"/>
    <icon name="org.diorama.Editor"/>
    <glob pattern="*.scene.json" weight="80"/>
    <glob pattern="diorama.json" weight="80"/>
  </mime-type>
</mime-info>
