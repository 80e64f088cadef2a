# Usage: cmake -DPLAYER=FILE -DOUTPUT=FILE -P list_player_libraries.cmake
include("${CMAKE_CURRENT_LIST_DIR}/libraries.cmake")

diorama_libraries_of(libraries "${PLAYER}")
list(JOIN libraries "\n" lines)
file(WRITE "${OUTPUT}" "${lines}\n")
