#pragma once

#include "assets/files.h"

#include <functional>
#include <optional>

namespace diorama::gltf {

// The bytes of a .gltf or .glb file, without reading the model in them.

bool isModelFile(const fs::path& file);

/// Empty for a .glb whose header is damaged.
std::string_view jsonOf(std::string_view bytes);
std::string withJson(std::string_view bytes, std::string json);

/// A .glb file with that buffer.
std::string packGlb(std::string json, std::string data);

std::string pathOfUri(std::string_view uri);
std::string uriOfPath(std::string_view path);

/// Gets the relative path of each buffer and image that is a file, and may give another.
using LinkRewrite = std::function<std::optional<std::string>(const std::string& path)>;
std::string withLinksRewritten(std::string_view bytes, const LinkRewrite& rewrite);

/// The files that a model's buffers and images are in, whether they exist or not.
std::vector<fs::path> companionsOf(const fs::path& model);

} // namespace diorama::gltf
