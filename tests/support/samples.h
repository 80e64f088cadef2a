#pragma once

#include "assets/asset_cache.h"
#include "engine/builtin_schema.h"
#include "engine/scene/scene.h"
#include "engine/schema/diagnostic.h"
#include "engine/world/world.h"
#include "tests/support/folder.h"

namespace diorama {

/// These three take JSON in which ' stands for ", and the last two throw if it does not parse.
std::string jsonText(std::string text);
Value json(const std::string& text);
/// `entities` is what stands between the brackets of a scene's list.
Scene sceneOf(const std::string& entities);

/// A comma may follow the last entity, or an object's last member, so that they can be joined from parts.
std::string sceneText(const std::string& entities);
/// Each diagnostic on its line.
std::string textOf(std::span<const Diagnostic> diagnostics);
/// The tree of ids, as in "a(b c) d".
std::string outlineOf(const Scene& scene);
std::string outlineOf(const World& world);

/// A picture of two rows of two pixels: red and green above, blue and white below.
std::string fourColorPng();

/// A glTF model of a unit square in the XY plane, which shows that picture unlit.
Value squareGltf();
/// Writes square.gltf, square.bin and colors.png, with `prefix` in front of each name.
fs::path writeSquare(const Folder& folder, const std::string& prefix = {}, const Value& gltf = squareGltf());

/// A World with all that it needs, and a scene spawned in it.
struct Stage {
    explicit Stage(const std::string& entities = {}, Schema features = builtinSchema(), fs::path root = {});

    Entity operator[](std::string_view id) const { return world.find(id); }

    Schema schema;
    AssetCache assets;
    World world;
    Diagnostics diagnostics;
};

} // namespace diorama
