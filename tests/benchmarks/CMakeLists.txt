find_package(benchmark REQUIRED)

# Only `./dev bench` builds them.
diorama_library(benchmark_scenes . PUBLIC diorama_test_support benchmark::benchmark Qt6::Core)

foreach(part engine editor)
    file(GLOB sources CONFIGURE_DEPENDS ${part}/*.cpp)
    add_executable(${part}_benchmarks ${sources})
    diorama_settings(${part}_benchmarks)
    diorama_use_allocator(${part}_benchmarks)
    set_target_properties(${part}_benchmarks PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
    target_link_libraries(${part}_benchmarks PRIVATE diorama_benchmark_scenes)
endforeach()

target_link_libraries(engine_benchmarks PRIVATE benchmark::benchmark_main TBB::tbb)
target_link_libraries(editor_benchmarks PRIVATE diorama_editor)
add_dependencies(engine_benchmarks diorama)
add_dependencies(editor_benchmarks diorama-editor)
