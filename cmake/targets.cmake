# Builds whatever the compiler needs before it can read the sources, so that linting needs no full build.
add_custom_target(generated)

function(diorama_settings target)
    target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>")
    target_compile_options(${target} PRIVATE ${DIORAMA_WARNINGS})
    set_target_properties(${target} PROPERTIES COMPILE_WARNING_AS_ERROR ${DIORAMA_WERROR})
endfunction()

# Most of the compiler's time goes into library headers, so it reads a few sources of a folder as one.
function(diorama_batch_sources target)
    get_target_property(sources ${target} SOURCES)
    list(FILTER sources INCLUDE REGEX "\\.cpp$")
    foreach(source IN LISTS sources)
        cmake_path(GET source PARENT_PATH folder)
        cmake_path(RELATIVE_PATH folder BASE_DIRECTORY "${PROJECT_SOURCE_DIR}")
        string(MAKE_C_IDENTIFIER "${folder}" folder)
        math(EXPR count_${folder} "${count_${folder}} + 1")
        math(EXPR batch "${count_${folder}} / 12")
        set_source_files_properties("${source}" PROPERTIES UNITY_GROUP ${folder}_${batch})
    endforeach()
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
endfunction()

# What differs between the platforms lies in a folder's subfolders desktop/ and web/.
function(diorama_add_folders target)
    foreach(folder IN LISTS ARGN)
        list(APPEND patterns "${folder}/*.cpp" "${folder}/*.h" "${folder}/${DIORAMA_PLATFORM}/*.cpp")
    endforeach()
    file(GLOB files CONFIGURE_DEPENDS ${patterns})
    target_sources(${target} PRIVATE ${files})
    diorama_batch_sources(${target})
endfunction()

# diorama_library(name FOLDER... [PUBLIC lib...] [PRIVATE lib...]) makes diorama_<name> from those folders.
function(diorama_library name)
    cmake_parse_arguments(arg "" "" "PUBLIC;PRIVATE" ${ARGN})
    add_library(diorama_${name} STATIC)
    diorama_settings(diorama_${name})
    diorama_add_folders(diorama_${name} ${arg_UNPARSED_ARGUMENTS})
    set_target_properties(diorama_${name} PROPERTIES EXPORT_NAME ${name})
    target_link_libraries(diorama_${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
    if(NOT arg_PUBLIC MATCHES Qt6)
        target_precompile_headers(diorama_${name} REUSE_FROM common_headers)
    endif()
endfunction()

# Targets without Qt share one precompiled header. Those with Qt add its headers to the same list.
set(DIORAMA_COMMON_HEADERS <algorithm> <deque> <filesystem> <functional> <map> <memory> <random> <ranges> <set>
    <unordered_map> <variant> <fmt/format.h> <glm/glm.hpp> <tl/expected.hpp>)
file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/common_headers.cpp" CONTENT "")
add_library(common_headers OBJECT "${PROJECT_BINARY_DIR}/common_headers.cpp")
diorama_settings(common_headers)
target_link_libraries(common_headers PRIVATE glm::glm tl::expected fmt::fmt)
target_precompile_headers(common_headers PRIVATE ${DIORAMA_COMMON_HEADERS})

# With mimalloc a huge scene loads in two thirds of the time. The C++ library comes first, so that its `new` is
# used, which throws where mimalloc's would end the program. Sanitizers bring an allocator of their own.
function(diorama_use_allocator program)
    if(mimalloc_FOUND AND CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT CMAKE_CXX_FLAGS_DEBUG MATCHES "sanitize")
        target_link_libraries(${program} PRIVATE -Wl,--push-state,--no-as-needed stdc++ mimalloc -Wl,--pop-state)
    endif()
endfunction()

function(diorama_use_moc target)
    set_target_properties(${target} PROPERTIES AUTOMOC ON AUTOGEN_ORIGIN_DEPENDS OFF)
    set_property(TARGET ${target} APPEND PROPERTY AUTOGEN_TARGET_DEPENDS glad)
    add_dependencies(generated ${target}_autogen)
endfunction()

# Turns each text file into a header: shaders/sky.frag becomes "shaders/sky.frag.h", which defines kSkyFrag.
function(diorama_embed target)
    set(output "${CMAKE_CURRENT_BINARY_DIR}/embedded")
    foreach(file IN LISTS ARGN)
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${file}")
        file(READ "${file}" text)
        cmake_path(GET file FILENAME name)

        set(constant k)
        string(REGEX MATCHALL "[a-z0-9]+" words "${name}")
        foreach(word IN LISTS words)
            string(SUBSTRING "${word}" 0 1 initial)
            string(SUBSTRING "${word}" 1 -1 rest)
            string(TOUPPER "${initial}" initial)
            string(APPEND constant "${initial}${rest}")
        endforeach()

        file(CONFIGURE OUTPUT "${output}/${file}.h" @ONLY CONTENT
             "#pragma once\nnamespace diorama {\ninline constexpr const char* @constant@ = R\"text(@text@)text\";\n}\n")
    endforeach()
    target_include_directories(${target} SYSTEM PRIVATE "${output}")
endfunction()

# Turns a font file into the header <font.h>, which defines the bytes kFont.
function(diorama_embed_font target file)
    set(output "${CMAKE_CURRENT_BINARY_DIR}/font")
    if("${file}" IS_NEWER_THAN "${output}/font.h")
        file(READ "${file}" bytes HEX)
        string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
        file(WRITE "${output}/font.h" "#pragma once\ninline constexpr unsigned char kFont[] = {${bytes}};\n")
    endif()
    target_include_directories(${target} SYSTEM PRIVATE "${output}")
endfunction()
