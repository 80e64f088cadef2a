diorama_library(schema schema PUBLIC diorama_assets)
diorama_library(scene scene PUBLIC diorama_schema)
diorama_library(world world PUBLIC diorama_scene)
diorama_library(spatial spatial PUBLIC diorama_world)
diorama_library(render render PUBLIC diorama_spatial)

# Apart from the render feature, so that a World without a window needs no OpenGL.
diorama_library(gl render/gl PUBLIC diorama_render glad)
file(GLOB shaders CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" render/gl/shaders/*)
diorama_embed(diorama_gl ${shaders})

diorama_library(engine . PUBLIC diorama_render)
