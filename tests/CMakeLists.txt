find_package(Qt6 REQUIRED COMPONENTS Test)
find_package(rapidcheck REQUIRED)

diorama_library(test_support support PUBLIC diorama_bake diorama_host Qt6::Test Qt6::Gui)
set_source_files_properties(support/allocations.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_definitions(diorama_test_support PUBLIC QT_NO_KEYWORDS
    DIORAMA_FONT_FILE="${DIORAMA_FONT}"
    DIORAMA_SOURCE_DIR="${PROJECT_SOURCE_DIR}" DIORAMA_PROGRAM_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")

# Makes one program of all the suites in some folders. world/spawn_test.cpp holds the class SpawnTest,
# which `PROGRAM SpawnTest [FUNCTION...]` runs.
function(diorama_test_program program)
    cmake_parse_arguments(arg "" "RUNNER" "FOLDERS;LAUNCHER;LIBRARIES;HEADERS" ${ARGN})
    list(TRANSFORM arg_FOLDERS APPEND "/*.cpp")
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${arg_FOLDERS})

    foreach(source IN LISTS sources)
        file(STRINGS "${source}" line REGEX "^DIORAMA_SUITE")
        if(line MATCHES "\\((.*)\\)")
            set(suite ${CMAKE_MATCH_1})
            string(APPEND declarations "std::unique_ptr<QObject> make${suite}();\n")
            string(APPEND entries "{\"${suite}\", make${suite}}, ")
            add_test(NAME ${suite} COMMAND ${arg_LAUNCHER} $<TARGET_FILE:${program}> ${suite})
            set_tests_properties(${suite} PROPERTIES TIMEOUT 600 ENVIRONMENT RC_PARAMS=seed=1)
        elseif(source MATCHES "_test.cpp$")
            message(FATAL_ERROR "${source} has no DIORAMA_SUITE line, so it would never run")
        endif()
    endforeach()

    configure_file(main.cpp.in ${program}_main.cpp @ONLY)
    add_executable(${program} ${sources} "${CMAKE_CURRENT_BINARY_DIR}/${program}_main.cpp")
    diorama_settings(${program})
    diorama_batch_sources(${program})
    # Optimising them takes longer than it saves. The warning is meant for headers, and a batch includes sources.
    target_compile_options(${program} PRIVATE -O0 $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
    diorama_use_moc(${program})
    set_target_properties(${program} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
    target_link_libraries(${program} PRIVATE diorama_test_support ${arg_LIBRARIES})
    target_precompile_headers(${program} PRIVATE
        <QTest> ${DIORAMA_COMMON_HEADERS} ${arg_HEADERS})
    add_dependencies(${program} diorama diorama-editor shared_files)
endfunction()

diorama_test_program(engine_tests RUNNER runSuite
    FOLDERS assets engine serialization app tools fuzz
    LIBRARIES diorama_convert rapidcheck draco::draco meshoptimizer::meshoptimizer PkgConfig::webp
        PkgConfig::sound)

diorama_test_program(editor_tests RUNNER runEditorSuite
    FOLDERS editor
    LAUNCHER "${CMAKE_CURRENT_SOURCE_DIR}/with_display.sh"
    LIBRARIES diorama_editor
    HEADERS <QApplication> <QMainWindow>)

add_test(NAME JsonSchemaTest COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/serialization/json_schema_test.py" $<TARGET_FILE:diorama>)

# A program that links sanitized libraries would need their flags.
if(NOT CMAKE_CXX_FLAGS_DEBUG MATCHES "sanitize")
    add_test(NAME SdkTest COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/with_display.sh"
        "${CMAKE_CURRENT_SOURCE_DIR}/installer/sdk_test.sh" "${PROJECT_BINARY_DIR}" "${CMAKE_PREFIX_PATH}")
endif()

# Never built here. It only tells the linters how to read the SDK's example.
file(GLOB_RECURSE sdk_example CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/examples/lighthouse/*.cpp")
add_library(sdk_example OBJECT EXCLUDE_FROM_ALL ${sdk_example})
target_include_directories(sdk_example PRIVATE "${PROJECT_SOURCE_DIR}/examples/lighthouse")
target_link_libraries(sdk_example PRIVATE diorama_editor diorama_gl)

# Never linked. With it, the warnings and the linters cover the web player's own sources without Emscripten.
file(GLOB_RECURSE web_sources CONFIGURE_DEPENDS
    "${PROJECT_SOURCE_DIR}/app/*.cpp" "${PROJECT_SOURCE_DIR}/assets/*.cpp" "${PROJECT_SOURCE_DIR}/engine/*.cpp")
list(FILTER web_sources INCLUDE REGEX "/web/[^/]+$")
add_library(web_sources OBJECT ${web_sources})
diorama_settings(web_sources)
target_compile_options(web_sources PRIVATE -O0)
target_link_libraries(web_sources PRIVATE diorama_screen utf8cpp)

add_subdirectory(benchmarks EXCLUDE_FROM_ALL)
