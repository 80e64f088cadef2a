set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

find_program(CCACHE ccache)
if(CCACHE)
    # Without this sloppiness ccache refuses every file that uses a precompiled header.
    set(CMAKE_CXX_COMPILER_LAUNCHER
        "${CMAKE_COMMAND}" -E env CCACHE_SLOPPINESS=pch_defines,time_macros "${CCACHE}")
endif()

if(EMSCRIPTEN)
    set(DIORAMA_PLATFORM web)
    add_compile_options(-fwasm-exceptions)
    add_link_options(-fwasm-exceptions)
else()
    set(DIORAMA_PLATFORM desktop)
    set(CMAKE_POSITION_INDEPENDENT_CODE ON)

    include(CheckLinkerFlag)
    check_linker_flag(CXX -fuse-ld=mold HAVE_MOLD)
    if(HAVE_MOLD)
        add_link_options(-fuse-ld=mold)
    endif()
endif()

if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    # Leaving members out of a designated initialiser is how this code asks for their defaults.
    set(DIORAMA_WARNINGS -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wnon-virtual-dtor -Woverloaded-virtual
        -Wno-sign-conversion -Wno-missing-field-initializers)
    if(NOT EMSCRIPTEN)
        add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-fno-semantic-interposition;-fno-plt>")
    endif()
endif()

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # GCC 12 reports these inside std::string and std::variant for correct code.
    list(APPEND DIORAMA_WARNINGS -Wno-restrict -Wno-maybe-uninitialized)
endif()
