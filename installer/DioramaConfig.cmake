set(DIORAMA_TOOLS_NEED QUIET)
include("${CMAKE_CURRENT_LIST_DIR}/libraries.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/DioramaTargets.cmake")
