cmake_minimum_required(VERSION 3.25)
project(Diorama VERSION 0.1.0 LANGUAGES C CXX)

option(DIORAMA_TESTS "Build the tests" ON)
option(DIORAMA_FUZZERS "Build the libFuzzer targets, which need Clang" OFF)
option(DIORAMA_WERROR "Treat compiler warnings as errors" OFF)

include(cmake/toolchain.cmake)
include(cmake/dependencies.cmake)
include(cmake/targets.cmake)

add_subdirectory(assets)
add_subdirectory(engine)
add_subdirectory(serialization)
add_subdirectory(app)
if(EMSCRIPTEN)
    return()
endif()

add_subdirectory(editor)
add_subdirectory(installer)

if(DIORAMA_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()

if(DIORAMA_FUZZERS)
    add_subdirectory(tests/fuzz)
endif()
