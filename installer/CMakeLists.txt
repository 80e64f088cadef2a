include(CMakePackageConfigHelpers)

set(programs diorama diorama-editor diorama-player)
set(shared "${PROJECT_BINARY_DIR}/share/diorama")

# An RPATH, unlike a RUNPATH, also holds for the libraries' own needs.
set_target_properties(${programs} PROPERTIES INSTALL_RPATH "$ORIGIN/../lib/diorama" BUILD_WITH_INSTALL_RPATH ON)
set_property(TARGET diorama-player PROPERTY INSTALL_RPATH "$ORIGIN/diorama-player.libs" "$ORIGIN/../lib/diorama")
foreach(program IN LISTS programs)
    set_property(TARGET ${program} PROPERTY INSTALL_RPATH_USE_LINK_PATH ON)
    target_link_options(${program} PRIVATE LINKER:--disable-new-dtags LINKER:--as-needed)
endforeach()

# A build has share/diorama as an installation does, so the programs need no checkout.
add_custom_command(OUTPUT "${shared}/player-libraries.txt" "${shared}/licences.txt"
    COMMAND "${CMAKE_COMMAND}" -DPLAYER=$<TARGET_FILE:diorama-player> "-DOUTPUT=${shared}/player-libraries.txt"
            -P "${CMAKE_CURRENT_SOURCE_DIR}/list_player_libraries.cmake"
    COMMAND xargs -a "${shared}/player-libraries.txt" "${CMAKE_CURRENT_SOURCE_DIR}/licences.sh" > "${shared}/licences.txt"
    DEPENDS diorama-player libraries.cmake licences.sh VERBATIM)

file(GLOB_RECURSE copied_files CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}"
    "${PROJECT_SOURCE_DIR}/examples/*" "${PROJECT_SOURCE_DIR}/docs/*")
list(APPEND copied_files README.md CHANGELOG.md CONTRIBUTING.md LICENSE)
list(FILTER copied_files EXCLUDE REGEX "/\\.")
foreach(file IN LISTS copied_files)
    add_custom_command(OUTPUT "${shared}/${file}" DEPENDS "${PROJECT_SOURCE_DIR}/${file}"
        COMMAND "${CMAKE_COMMAND}" -E copy "${PROJECT_SOURCE_DIR}/${file}" "${shared}/${file}" VERBATIM)
endforeach()
list(TRANSFORM copied_files PREPEND "${shared}/")
add_custom_target(shared_files ALL DEPENDS "${shared}/player-libraries.txt" ${copied_files})

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME programs)
install(TARGETS ${programs} DESTINATION bin)
install(DIRECTORY "${shared}" DESTINATION share)
install(DIRECTORY share/ DESTINATION share)
install(FILES "${PROJECT_SOURCE_DIR}/editor/resources/icons/diorama.svg"
    DESTINATION share/icons/hicolor/scalable/apps RENAME org.diorama.Editor.svg)
foreach(program diorama-editor diorama-player)
    install(FILES share/bash-completion/completions/diorama DESTINATION share/bash-completion/completions RENAME ${program})
endforeach()

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME sdk)
set(libraries assets convert schema scene world spatial render gl ui imgui script animation physics pointer brush walker crowd
    spline terrain scatter navigation gamepad text game_ui game sound stream timeline history
    light_volume baker particles engine serialization bake editor screen host run cli)
list(TRANSFORM libraries PREPEND diorama_)
install(TARGETS ${libraries} glad ${DIORAMA_RESOURCE_TARGETS} EXPORT Diorama
    ARCHIVE DESTINATION lib/diorama OBJECTS DESTINATION lib/diorama INCLUDES DESTINATION include/diorama)
install(EXPORT Diorama NAMESPACE Diorama:: FILE DioramaTargets.cmake DESTINATION lib/cmake/Diorama)

write_basic_package_version_file(DioramaConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES DioramaConfig.cmake "${PROJECT_SOURCE_DIR}/cmake/libraries.cmake"
    "${CMAKE_CURRENT_BINARY_DIR}/DioramaConfigVersion.cmake" DESTINATION lib/cmake/Diorama)

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS sdk_headers.txt)
file(STRINGS sdk_headers.txt headers REGEX "^[a-z]")
install(DIRECTORY "${glad_dir}/include/" DESTINATION include/diorama)
foreach(header IN LISTS headers)
    cmake_path(GET header PARENT_PATH folder)
    install(FILES "${PROJECT_SOURCE_DIR}/${header}" DESTINATION include/diorama/${folder})
endforeach()
