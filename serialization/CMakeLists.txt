diorama_library(serialization . json
    PUBLIC diorama_engine
    PRIVATE nlohmann_json::nlohmann_json simdjson::simdjson utf8cpp)
diorama_embed(diorama_serialization starter.scene.json starter.test.lua scripting/game_test.lua)

# Only it, export/ and git/ need libgit2. As an object of its own, it keeps that library out of the player.
set_source_files_properties(check_target.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

if(NOT EMSCRIPTEN)
    diorama_add_folders(diorama_serialization export git gltf replay scripting)
    target_link_libraries(diorama_serialization PRIVATE PkgConfig::git2 ZLIB::ZLIB)
    diorama_library(bake bake PUBLIC diorama_serialization diorama_baker)
endif()
