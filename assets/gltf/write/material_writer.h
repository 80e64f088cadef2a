#pragma once

#include "assets/gltf/write/output.h"
#include "assets/raw_model.h"

namespace diorama::gltf {

/// Writes each distinct material, texture and image once.
class MaterialWriter {
public:
    MaterialWriter(const RawModel& model, Output& output) : model_(model), output_(output) {}

    int add(const PbrMaterial& material);

private:
    Json describe(const PbrMaterial& material);
    void addExtensions(const PbrMaterial& material, Json& written);
    Json useOf(const Texture& texture);
    int addImage(const Image& image);

    const RawModel& model_;
    Output& output_;
    std::unordered_map<const PbrMaterial*, int> materials_;
    std::unordered_map<const Image*, int> images_;
};

} // namespace diorama::gltf
