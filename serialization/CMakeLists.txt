diorama_library(serialization . export git gltf json replay scripting
    PUBLIC diorama_engine
    PRIVATE nlohmann_json::nlohmann_json simdjson::simdjson utf8cpp PkgConfig::git2)
diorama_embed(diorama_serialization starter.scene.json starter.test.lua scripting/game_test.lua)

# Only it, export/ and git/ need libgit2. As an object of its own, it keeps that library out of the player.
set_source_files_properties(check_target.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

diorama_library(bake bake PUBLIC diorama_serialization diorama_baker)
