diorama_library(host host PUBLIC diorama_gl PRIVATE diorama_imgui glfw PkgConfig::egl)
diorama_library(cli cli PUBLIC diorama_serialization PRIVATE diorama_convert diorama_host CLI11::CLI11 TBB::tbb)
target_compile_definitions(diorama_cli PRIVATE DIORAMA_VERSION="${PROJECT_VERSION}")

add_executable(diorama cli_main.cpp)
diorama_settings(diorama)
diorama_use_allocator(diorama)
target_link_libraries(diorama PRIVATE diorama_cli)

add_executable(diorama-editor editor_main.cpp)
diorama_settings(diorama-editor)
diorama_use_allocator(diorama-editor)
target_link_libraries(diorama-editor PRIVATE diorama_editor)
