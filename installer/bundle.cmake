# Makes an installation stand alone, with its own Qt and other libraries.
# Usage: cmake -DPREFIX=FOLDER -DQT_PLUGINS=FOLDER -P bundle.cmake
include("${CMAKE_CURRENT_LIST_DIR}/libraries.cmake")

set(plugins platforms/libqxcb.so platforms/libqoffscreen.so xcbglintegrations/libqxcb-glx-integration.so
    xcbglintegrations/libqxcb-egl-integration.so iconengines/libqsvgicon.so imageformats/libqsvg.so)
foreach(plugin IN LISTS plugins)
    cmake_path(GET plugin PARENT_PATH kind)
    file(COPY "${QT_PLUGINS}/${plugin}" DESTINATION "${PREFIX}/lib/diorama/plugins/${kind}")
endforeach()
file(WRITE "${PREFIX}/bin/qt.conf" "[Paths]\nPlugins = ../lib/diorama/plugins\n")

file(GLOB programs "${PREFIX}/bin/diorama*")
list(TRANSFORM plugins PREPEND "${QT_PLUGINS}/")
diorama_libraries_of(libraries ${programs} ${plugins})
foreach(library IN LISTS libraries)
    cmake_path(GET library FILENAME name)
    file(COPY_FILE "${library}" "${PREFIX}/lib/diorama/${name}")
endforeach()

execute_process(COMMAND "${CMAKE_CURRENT_LIST_DIR}/licences.sh" ${libraries}
    OUTPUT_FILE "${PREFIX}/lib/diorama/licences.txt" COMMAND_ERROR_IS_FATAL ANY)
