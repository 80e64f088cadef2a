# It is built into the programs, so that a HUD looks the same everywhere.
find_file(DIORAMA_FONT Inter-Medium.otf PATHS /usr/share/fonts/opentype/inter NO_CMAKE_FIND_ROOT_PATH REQUIRED)

if(EMSCRIPTEN)
    include(cmake/web/libraries.cmake)
    return()
endif()

include(cmake/libraries.cmake)
find_package(mimalloc QUIET)

# The OpenGL loader is generated, offline, from the specification that glad ships.
find_program(GLAD glad REQUIRED)
set(glad_dir "${PROJECT_BINARY_DIR}/glad")
if(NOT EXISTS "${glad_dir}/src/gl.c")
    execute_process(
        COMMAND "${GLAD}" --quiet --reproducible --api gl:core=4.1
                --extensions= --out-path "${glad_dir}" c
        COMMAND_ERROR_IS_FATAL ANY)
endif()
add_library(glad STATIC "${glad_dir}/src/gl.c")
target_include_directories(glad SYSTEM PUBLIC "$<BUILD_INTERFACE:${glad_dir}/include>")
