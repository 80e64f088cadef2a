#pragma once

#include "engine/render/gl/program.h"
#include "engine/render/view.h"

namespace diorama::gl {

/// Fills whatever the opaque meshes left empty.
class SkyPass {
public:
    SkyPass();

    void draw(const View& view) const;

private:
    Program program_;
};

} // namespace diorama::gl
