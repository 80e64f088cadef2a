# What the libraries link. The SDK installs this file too.

# A program that links only the engine needs none of these three, so the SDK only looks for them.
if(NOT DEFINED DIORAMA_TOOLS_NEED)
    set(DIORAMA_TOOLS_NEED REQUIRED)
endif()
find_package(assimp ${DIORAMA_TOOLS_NEED})
find_package(embree 3 ${DIORAMA_TOOLS_NEED})
find_package(Qt6 ${DIORAMA_TOOLS_NEED} COMPONENTS Widgets OpenGLWidgets Svg)

find_package(CLI11 REQUIRED)
find_package(draco REQUIRED)
find_package(fmt REQUIRED)
find_package(glfw3 REQUIRED)
find_package(glm REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(simdjson REQUIRED)
find_package(TBB REQUIRED)
find_package(Threads REQUIRED)
find_package(tl-expected REQUIRED)
find_package(utf8cpp REQUIRED)
find_package(ZLIB REQUIRED)

# GCC leaves even a product of two vectors as a call in a large source.
target_compile_definitions(glm::glm INTERFACE $<$<CONFIG:Release>:GLM_FORCE_INLINE>)

find_package(PkgConfig REQUIRED)
# In single precision, a coin on a wide floor is lost in the rounding.
pkg_check_modules(bullet REQUIRED IMPORTED_TARGET bullet-float64)
pkg_check_modules(egl REQUIRED IMPORTED_TARGET egl)
pkg_check_modules(fonts REQUIRED IMPORTED_TARGET fontconfig freetype2 harfbuzz)
pkg_check_modules(sound REQUIRED IMPORTED_TARGET openal sndfile)
pkg_check_modules(git2 REQUIRED IMPORTED_TARGET libgit2)
pkg_check_modules(http REQUIRED IMPORTED_TARGET cpp-httplib)
# The C++ build, whose errors run destructors.
pkg_check_modules(lua REQUIRED IMPORTED_TARGET lua5.4-c++)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
pkg_check_modules(webp REQUIRED IMPORTED_TARGET libwebp)

# Debian describes Dear ImGui only to pkg-config.
find_package(imgui CONFIG QUIET)
if(NOT TARGET imgui::imgui)
    pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui stb)
    add_library(imgui::imgui INTERFACE IMPORTED)
    target_link_libraries(imgui::imgui INTERFACE PkgConfig::imgui)
endif()

# Debian describes Recast and Detour neither to CMake nor to pkg-config.
foreach(library Recast Detour)
    if(NOT TARGET recast::${library})
        find_library(${library}_LIBRARY ${library} REQUIRED)
        add_library(recast::${library} UNKNOWN IMPORTED)
        set_target_properties(recast::${library} PROPERTIES IMPORTED_LOCATION "${${library}_LIBRARY}")
    endif()
endforeach()
