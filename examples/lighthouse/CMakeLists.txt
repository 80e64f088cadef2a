cmake_minimum_required(VERSION 3.25)
project(Lighthouse LANGUAGES C CXX)

find_package(Diorama REQUIRED)

add_library(beacon STATIC beacon.cpp halo_pass.cpp)
target_include_directories(beacon PUBLIC .)
target_link_libraries(beacon PUBLIC Diorama::engine Diorama::gl)

add_executable(lighthouse main.cpp)
target_link_libraries(lighthouse PRIVATE beacon Diorama::serialization)

add_executable(lighthouse-editor editor/main.cpp editor/beacon_tools.cpp)
target_link_libraries(lighthouse-editor PRIVATE beacon Diorama::editor)
