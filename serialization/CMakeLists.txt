diorama_library(serialization . json PUBLIC diorama_engine PRIVATE nlohmann_json::nlohmann_json simdjson::simdjson utf8cpp)
diorama_embed(diorama_serialization starter.scene.json)
