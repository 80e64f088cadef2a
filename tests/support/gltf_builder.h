#pragma once

#include "tests/support/samples.h"

namespace diorama {

/// Collects the data of a small glTF model, for one file that holds it all.
class GltfBuilder {
public:
    /// Each returns its index. `type` is "VEC3" or the like.
    int addView(std::string_view bytes);
    int addAccessor(Value accessor);
    int addFloats(const std::string& type, const std::vector<float>& numbers);
    int addBytes(const std::string& type, const std::string& bytes, bool normalised = false);

    /// The attributes of a unit square in the XY plane, as JSON members. It is a list of two triangles.
    std::string addSquare();

    /// `members` is JSON without its braces, and with ' for ".
    std::string text(const std::string& members) const;
    std::string glb(const std::string& members) const;

private:
    Value document(const std::string& members, Value buffer) const;

    std::string bytes_;
    std::vector<Value> views_;
    std::vector<Value> accessors_;
};

/// One row of pixels, each as 0xRRGGBBAA.
std::string pngOf(const std::vector<std::uint32_t>& pixels);

} // namespace diorama
