diorama_library(assets . gltf gltf/write
    PUBLIC glm::glm tl::expected fmt::fmt
    PRIVATE PkgConfig::stb PkgConfig::webp draco::draco meshoptimizer::meshoptimizer
        nlohmann_json::nlohmann_json TBB::tbb Threads::Threads utf8cpp)

target_compile_features(diorama_assets PUBLIC cxx_std_20)
target_compile_definitions(diorama_assets PRIVATE
    TINYGLTF_NO_FS TINYGLTF_NO_STB_IMAGE TINYGLTF_NO_STB_IMAGE_WRITE)

# Debian's tinygltf library is built without those switches, so its header is compiled here.
set(tinygltf "${CMAKE_CURRENT_BINARY_DIR}/tinygltf.cpp")
file(CONFIGURE OUTPUT "${tinygltf}" CONTENT "#include <fstream>\n#define TINYGLTF_IMPLEMENTATION\n#include <tiny_gltf.h>\n")
target_sources(diorama_assets PRIVATE "${tinygltf}")

# Apart, so that only the command line links Assimp.
if(NOT EMSCRIPTEN)
    diorama_library(convert convert PUBLIC diorama_assets PRIVATE assimp::assimp)
endif()
