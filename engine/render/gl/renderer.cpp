#include "engine/render/gl/renderer.h"

#include "engine/render/gl/loader.h"
#include "engine/spatial/spatial_index.h"

namespace diorama::gl {

Renderer::Renderer(int samples) : target_(samples) {
    enableWebDefaults();
}

void Renderer::beginFrame(glm::ivec2 size) {
    counts_ = {};
    assets_.takeDrawCount();
    assets_.releaseUnused();

    target_.resize(size);
    target_.bind();
    clear({.area = {0, 0, target_.size()}});
}

void Renderer::draw(const World& world, const View& view) {
    visible_.clear();
    if (auto* index = world.system<SpatialIndex>()) {
        index->cull(Frustum(view.viewProjection()), visible_);
    }
    if (view.hides) {
        std::erase_if(visible_, view.hides);
    }
    lights_.choose(world, view);
    sky_.prepare(world);

    // In the order of kBuiltinPasses.
    constexpr std::array kPasses{&Renderer::drawShadows, &Renderer::drawClear, &Renderer::drawOpaque,
                                 &Renderer::drawSky, &Renderer::drawBlended};
    static_assert(kPasses.size() == kBuiltinPasses.size());

    const RenderFrame frame{world, view, visible_};
    bindPicture(view);
    for (std::size_t pass = 0; pass < kPasses.size(); ++pass) {
        (this->*kPasses.at(pass))(frame);
        drawPassesAfter(kBuiltinPasses.at(pass), frame);
    }

    counts_.drawCalls += assets_.takeDrawCount();
    counts_.drawn += visible_.size();
}

void Renderer::drawMore(const World& world, const View& view) {
    visible_.clear();
    if (auto* index = world.system<SpatialIndex>()) {
        index->cull(Frustum(view.viewProjection()), visible_);
    }

    bindPicture(view);
    meshes_.prepare(world, view, visible_, lights_);
    meshes_.drawOpaque();
    meshes_.drawBlended();
}

void Renderer::drawShadows(const RenderFrame& frame) {
    if (frame.view.shading == Shading::Lit) {
        shadows_.draw(frame.world, frame.view, lights_, visible_);
        bindPicture(frame.view);
    }
}

void Renderer::drawClear(const RenderFrame& frame) {
    if (!frame.view.keepsPicture) {
        clear(frame.view);
    }
}

void Renderer::drawOpaque(const RenderFrame& frame) {
    meshes_.prepare(frame.world, frame.view, visible_, lights_);
    meshes_.drawOpaque();
}

void Renderer::drawSky(const RenderFrame& frame) {
    if (!frame.view.background && !frame.view.keepsPicture) {
        sky_.draw(frame.view, lights_);
        ++counts_.drawCalls;
    }
}

void Renderer::drawBlended(const RenderFrame& /*frame*/) {
    meshes_.drawBlended();
}

void Renderer::drawPassesAfter(const std::string& name, const RenderFrame& frame) {
    const auto* types = frame.world.schema().extension<RenderPasses>();
    if (types == nullptr) {
        return;
    }

    for (const RenderPassType& type : *types) {
        if (type.after == name) {
            std::unique_ptr<RenderPass>& pass = added_[type.name];
            if (!pass) {
                pass = type.make();
            }
            pass->draw(frame);
            bindPicture(frame.view);
            drawPassesAfter(type.name, frame);
        }
    }
}

void Renderer::bindPicture(const View& view) const {
    target_.bind();
    glViewport(view.area.x, view.area.y, view.area.z, view.area.w);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
}

void Renderer::clear(const View& view) const {
    const glm::vec4 color = view.background ? view.background->rgba : glm::vec4(0);

    glEnable(GL_SCISSOR_TEST);
    glScissor(view.area.x, view.area.y, view.area.z, view.area.w);
    glClearColor(color.r, color.g, color.b, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glDisable(GL_SCISSOR_TEST);
}

} // namespace diorama::gl
