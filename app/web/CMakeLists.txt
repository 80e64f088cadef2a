set(libraries page_imports.js "${PROJECT_SOURCE_DIR}/engine/ui/text/web/system_fonts.js")
set(scripts capture download engine gamepads keyboard pointer storage page)
list(TRANSFORM scripts REPLACE ".+" "page/\\0.js")

file(STRINGS exports.cpp exports REGEX "^[A-Za-z*]+ game[A-Za-z]+\\(")
list(TRANSFORM exports REPLACE "^[^ ]+ ([A-Za-z]+).*" "_\\1")
list(JOIN exports "," exports)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS exports.cpp)

add_executable(player exports.cpp web_game.cpp)
diorama_settings(player)
target_link_libraries(player PRIVATE diorama_screen diorama_serialization)
target_link_options(player PRIVATE --no-entry -Wno-version-check -sENVIRONMENT=web -sMODULARIZE -sEXPORT_NAME=createEngineModule
    -sEXPORTED_FUNCTIONS=${exports} -sEXPORTED_RUNTIME_METHODS=ccall,FS,GL -sFORCE_FILESYSTEM
    -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=8MB)

foreach(file IN LISTS libraries scripts)
    set(option --extern-post-js)
    if(file IN_LIST libraries)
        set(option --js-library)
    endif()
    cmake_path(ABSOLUTE_PATH file)
    target_link_options(player PRIVATE "${option}=${file}")
    set_property(TARGET player APPEND PROPERTY LINK_DEPENDS "${file}")
endforeach()

# The page inflates the engine itself, since a plain host may not compress it.
set(made "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
file(GLOB libraries LIST_DIRECTORIES ON "${DIORAMA_WEB_SOURCES}/*")
list(APPEND libraries "${EMSCRIPTEN_ROOT_PATH}" "${EMSCRIPTEN_ROOT_PATH}/system/lib/libc/musl"
    "${EMSCRIPTEN_ROOT_PATH}/system/lib/libcxx")
add_custom_command(TARGET player POST_BUILD
    COMMAND pigz --zlib -11 --stdout "${made}/player.wasm" > "${made}/engine.bin"
    COMMAND "${PROJECT_SOURCE_DIR}/installer/licences.sh" ${libraries}
        | cat "${CMAKE_CURRENT_SOURCE_DIR}/notice.txt" - > "${made}/licences.txt" VERBATIM)

install(FILES page/index.html "${made}/player.js" "${made}/engine.bin" "${made}/licences.txt"
    DESTINATION share/diorama/web)
