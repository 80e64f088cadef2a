<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.diorama.Editor</id>
  <name>Diorama</name>
  <summary>Build 3D scenes and small games</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <description>
    <p>
      A scene editor and runtime with prefabs, physics, animation and Lua scripts. It never loses work, merges cleanly
      in git, says why something is not running, and stays quick in huge scenes.
    </p>
  </description>
  <launchable type="desktop-id">org.diorama.Editor.desktop</launchable>
  <provides>
    <binary>diorama</binary>
    <binary>diorama-editor</binary>
    <binary>diorama-player</binary>
    <mediatype>application/x-diorama-scene</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
