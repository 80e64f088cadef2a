diorama_library(editor . model model/document commands project project/import project/rewind extension viewport
    tools/transform tools/arrange tools/brush tools/measure tools/paint tools/place tools/spline
    features/brush features/light_volume features/navigation features/particles features/physics features/render
    features/game_ui features/scatter features/sound features/terrain
    panels/hierarchy panels/inspector panels/assets panels/problems panels/console panels/pipeline panels/history
    panels/timeline
    scripting widgets shell
    PUBLIC diorama_serialization Qt6::Widgets Qt6::OpenGLWidgets
    PRIVATE diorama_bake diorama_gamepad diorama_gl diorama_imgui PkgConfig::http Qt6::Svg)

# glad must come before Qt's OpenGL headers, which another source of the batch might include first.
set_source_files_properties(viewport/viewport.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# The server's header brings the macros of OpenSSL and of sockets.
set_source_files_properties(project/site_server.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

diorama_use_moc(diorama_editor)
diorama_embed(diorama_editor features/particles/presets.json
    viewport/shaders/dim.frag viewport/shaders/grid.frag viewport/shaders/guide.frag viewport/shaders/guide.vert
    viewport/shaders/outline.frag)
target_compile_definitions(diorama_editor PUBLIC QT_NO_KEYWORDS PRIVATE DIORAMA_VERSION="${PROJECT_VERSION}")
target_precompile_headers(diorama_editor PRIVATE
    <QAction> <QApplication> <QBoxLayout> <QLabel> <QLineEdit> <QMouseEvent> <QToolButton>
    <QMenu> <QPainter> <QSettings> <QTimer> ${DIORAMA_COMMON_HEADERS})

file(GLOB_RECURSE resources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" resources/*)
qt_add_resources(diorama_editor editor_resources PREFIX / BASE resources FILES ${resources}
    OUTPUT_TARGETS resource_targets)
set(DIORAMA_RESOURCE_TARGETS ${resource_targets} PARENT_SCOPE)
