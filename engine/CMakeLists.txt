diorama_library(schema schema PUBLIC diorama_assets)
diorama_library(scene scene PUBLIC diorama_schema)
diorama_library(world world PUBLIC diorama_scene)
diorama_library(history history PUBLIC diorama_world)
diorama_library(spatial spatial PUBLIC diorama_world PRIVATE ZLIB::ZLIB)
diorama_library(render render PUBLIC diorama_spatial)

# It finds OpenGL only when it first draws, so a World without a window needs none.
diorama_library(gl render/gl PUBLIC diorama_render glad)
file(GLOB shaders CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" render/gl/shaders/*)
diorama_embed(diorama_gl ${shaders})

diorama_library(ui ui PUBLIC diorama_world)
diorama_library(text ui/text PUBLIC diorama_schema PRIVATE PkgConfig::fonts utf8cpp)
diorama_embed_font(diorama_text "${DIORAMA_FONT}")
diorama_library(game_ui game_ui PUBLIC diorama_text diorama_ui)
diorama_library(imgui ui/imgui game_ui/imgui PUBLIC diorama_game_ui imgui::imgui PRIVATE glad)

diorama_library(game game PUBLIC diorama_spatial)
diorama_library(sound sound PUBLIC diorama_render PRIVATE PkgConfig::sound)
diorama_library(stream stream PUBLIC diorama_render)
diorama_library(timeline timeline PUBLIC diorama_spatial)

diorama_library(script script script/lua script/plugins PUBLIC diorama_world PkgConfig::lua)
diorama_embed(diorama_script script/api.lua script/lua/clocks.lua script/lua/prelude.lua script/lua/timers.lua)

diorama_library(animation animation PUBLIC diorama_render)
diorama_library(physics physics physics/geometry physics/simulation PUBLIC diorama_spatial PRIVATE PkgConfig::bullet)
diorama_library(pointer pointer PUBLIC diorama_physics diorama_render diorama_ui)
diorama_library(brush brush PUBLIC diorama_physics diorama_render)
diorama_library(walker walker PUBLIC diorama_physics diorama_render diorama_ui)
diorama_library(spline spline PUBLIC diorama_physics diorama_render)
diorama_library(terrain terrain PUBLIC diorama_spline)
diorama_embed(diorama_terrain terrain/terrain.glsl)

diorama_library(scatter scatter PUBLIC diorama_spline)
diorama_library(navigation navigation PUBLIC diorama_physics PRIVATE recast::Recast recast::Detour)
diorama_library(crowd crowd PUBLIC diorama_navigation)

diorama_library(particles particles particles/gl PUBLIC diorama_gl)
diorama_embed(diorama_particles particles/gl/particle.frag particles/gl/particle.vert)

diorama_library(light_volume light_volume PUBLIC diorama_physics diorama_render PRIVATE ZLIB::ZLIB)

if(NOT EMSCRIPTEN)
    # Baking is apart from the feature, so that a game needs no Embree.
    diorama_library(baker light_volume/bake PUBLIC diorama_light_volume PRIVATE embree TBB::tbb)
    diorama_library(gamepad ui/gamepad PUBLIC diorama_ui PRIVATE glfw)
endif()

# Only with these does GCC turn the loops over a pose into SIMD.
set_source_files_properties(animation/scratch_pose.cpp PROPERTIES
    COMPILE_OPTIONS "-O3;-fno-math-errno" SKIP_PRECOMPILE_HEADERS ON)

diorama_library(engine . PUBLIC diorama_animation diorama_brush diorama_crowd diorama_game diorama_game_ui
    diorama_history diorama_light_volume diorama_particles diorama_pointer diorama_scatter diorama_script diorama_sound
    diorama_stream diorama_terrain diorama_timeline diorama_walker)
