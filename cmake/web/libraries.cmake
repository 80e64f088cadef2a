# The libraries of the web player, under the names that cmake/libraries.cmake gives Debian's builds of them.
# Their own build files would make encoders, tools and tests too, and probe a system that is known here.

set(DIORAMA_WEB_SOURCES "" CACHE PATH "What installer/web_sources.sh has fetched")
set(from "${DIORAMA_WEB_SOURCES}")
set(made "${PROJECT_BINARY_DIR}/libraries")

# Only these come from the system, since the rest of its headers are for another C library.
file(MAKE_DIRECTORY "${made}/include/draco" "${made}/include/recastnavigation")
foreach(name draco/draco_features.h fast_float fmt glm nlohmann ogg stb tiny_gltf.h tl utf8 utf8.h)
    file(CREATE_LINK "/usr/include/${name}" "${made}/include/${name}" SYMBOLIC)
endforeach()
include_directories(SYSTEM "${made}/include" "${made}/include/stb")

foreach(name glm::glm nlohmann_json::nlohmann_json tl::expected utf8cpp TBB::tbb Threads::Threads)
    add_library(${name} INTERFACE IMPORTED)
endforeach()

# web_library(ALIAS SOURCES glob... [EXCEPT regex] [HEADERS folder...] [DEFINES name...] [OWN_DEFINES name...] [FAST])
# Paths start at the fetched sources. It is compiled for the least size, or if it is FAST for speed as well.
function(web_library alias)
    cmake_parse_arguments(arg FAST EXCEPT "SOURCES;HEADERS;DEFINES;OWN_DEFINES" ${ARGN})
    string(MAKE_C_IDENTIFIER "web_${alias}" name)
    list(TRANSFORM arg_SOURCES PREPEND "${from}/" REGEX "^[^/]")
    list(TRANSFORM arg_HEADERS PREPEND "${from}/" REGEX "^[^/]")
    file(GLOB sources ${arg_SOURCES})
    if(arg_EXCEPT)
        list(FILTER sources EXCLUDE REGEX "${arg_EXCEPT}")
    endif()

    add_library(${name} STATIC ${sources})
    add_library(${alias} ALIAS ${name})
    target_include_directories(${name} SYSTEM PUBLIC ${arg_HEADERS})
    target_compile_definitions(${name} PUBLIC ${arg_DEFINES} PRIVATE ${arg_OWN_DEFINES})
    target_compile_options(${name} PRIVATE -w $<IF:$<BOOL:${arg_FAST}>,-Os,-Oz>)
    set_target_properties(${name} PROPERTIES CXX_STANDARD 17)
endfunction()

# Emscripten has WebGL2 as OpenGL ES 3, with nothing to load.
file(CONFIGURE OUTPUT "${made}/include/glad/gl.h" CONTENT "#include <GLES3/gl3.h>\n")
add_library(glad INTERFACE)

web_library(fmt::fmt SOURCES fmtlib/src/format.cc)
web_library(simdjson::simdjson SOURCES simdjson/singleheader/simdjson.cpp HEADERS simdjson/singleheader)
web_library(ZLIB::ZLIB SOURCES zlib/*.c EXCEPT "/gz[a-z]+\\.c$" HEADERS zlib)
web_library(meshoptimizer::meshoptimizer SOURCES meshoptimizer/src/*.cpp HEADERS meshoptimizer/src)
web_library(PkgConfig::webp SOURCES libwebp/src/dec/*.c libwebp/src/dsp/*.c libwebp/src/utils/*.c
    EXCEPT "(enc|cost|ssim|mips|msa|neon|sse)[a-z0-9_]*\\.c$" HEADERS libwebp libwebp/src)

file(CONFIGURE OUTPUT "${made}/stb.c" CONTENT [[
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image.h>
#include <stb_image_write.h>
]])
web_library(PkgConfig::stb SOURCES "${made}/stb.c")

set(draco attributes compression compression/attributes compression/bit_coders compression/entropy compression/mesh
    compression/point_cloud compression/point_cloud/algorithms core mesh metadata point_cloud)
list(TRANSFORM draco REPLACE ".+" "draco/src/draco/\\0/*.cc")
web_library(draco::draco SOURCES ${draco} HEADERS draco/src
    EXCEPT "(_test|encod|_builder|_utils_test|draco_test|stripifier|cleanup|splitter|mesh_utils|/integer_points|equivalent)[a-z0-9_]*\\.cc$")

# As C++, so that its errors run destructors.
file(CONFIGURE OUTPUT "${made}/include/lua5.4-deb-multiarch.h" CONTENT "#define DEB_HOST_MULTIARCH \"\"\n")
web_library(PkgConfig::lua SOURCES lua5.4/src/*.c EXCEPT "/luac?\\.c$" HEADERS lua5.4/src FAST)
get_target_property(lua_sources web_PkgConfig__lua SOURCES)
set_source_files_properties(${lua_sources} PROPERTIES LANGUAGE CXX)

web_library(PkgConfig::bullet SOURCES bullet/src/bt*All.cpp HEADERS bullet/src DEFINES BT_USE_DOUBLE_PRECISION FAST)

foreach(part Recast Detour)
    file(GLOB headers "${from}/recastnavigation/${part}/Include/*.h")
    file(COPY ${headers} DESTINATION "${made}/include/recastnavigation")
    web_library(recast::${part} SOURCES recastnavigation/${part}/Source/*.cpp HEADERS "${made}/include/recastnavigation")
endforeach()

web_library(imgui::imgui SOURCES imgui/imgui*.cpp imgui/backends/imgui_impl_opengl3.cpp EXCEPT _demo HEADERS imgui
    DEFINES IMGUI_DISABLE_DEMO_WINDOWS IMGUI_DISABLE_METRICS_WINDOW IMGUI_IMPL_OPENGL_ES3)

include("${CMAKE_CURRENT_LIST_DIR}/font_libraries.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/sound_libraries.cmake")
