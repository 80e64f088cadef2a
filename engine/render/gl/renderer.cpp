#include "engine/render/gl/renderer.h"

#include "engine/render/culling.h"
#include "engine/render/environment.h"

namespace diorama::gl {

Renderer::Renderer(int samples, Pace pace) : smoothLinear_({GL_RGBA16F, true, samples}), assets_(pace) {
    enableWebDefaults();
}

void Renderer::beginFrame(glm::ivec2 size) {
    counts_ = {};
    assets_.takeDrawCount();
    assets_.releaseUnused();

    target_.resize(size);
    target_.bind();
    glClearColor(0, 0, 0, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

void Renderer::draw(const World& world, const View& view) {
    linear_ = view.antialias ? &smoothLinear_ : &plainLinear_;
    if (view.renderScale >= 1) {
        drawInto(target_, world, view);
        return;
    }

    const auto reduce = [&](glm::ivec2 pixels) { return glm::ivec2(glm::vec2(pixels) * view.renderScale); };
    View smaller = view;
    smaller.area = {reduce({view.area.x, view.area.y}), glm::max(reduce({view.area.z, view.area.w}), 1)};
    reduced_.resize(reduce(size()));
    drawInto(reduced_, world, smaller);

    reduced_.stretchTo(target_, smaller.area, view.area);
    picture_ = &target_;
    current_ = picture_;
}

void Renderer::drawInto(RenderTarget& picture, const World& world, const View& view) {
    picture_ = &picture;
    findMeshes(world, view, view.viewProjection(), visible_, view.resolution());
    meshes_.prepare(world, view, visible_, picture_->size());

    view_ = &view;
    hasDepthCopy_ = false;
    silhouettes_.setResolution(view.resolution());
    current_ = picture_;
    if (needsLinearPicture(world, view)) {
        linear_->resize(picture_->size());
        current_ = linear_;
    }

    // In the order of kBuiltinPasses.
    constexpr std::array kPasses{&Renderer::drawShadows, &Renderer::drawClear,   &Renderer::drawOpaque,
                                 &Renderer::drawSky,     &Renderer::drawBlended, &Renderer::drawToneMapping};
    static_assert(kPasses.size() == kBuiltinPasses.size());

    const RenderFrame frame{world, view, visible_, *this};
    bindCurrent();
    for (std::size_t pass = 0; pass < kPasses.size(); ++pass) {
        (this->*kPasses.at(pass))(frame);
        bindCurrent();
        drawPassesAfter(kBuiltinPasses.at(pass), frame);
    }

    counts_.drawCalls += assets_.takeDrawCount();
    counts_.drawn += visible_.size();
}

void Renderer::warmUp(const World& world) {
    Variant allLights;
    std::vector<Entity> entities;
    for (Entity entity = world.firstChild({}); entity; entity = world.next(entity)) {
        entities.push_back(entity);
        if (const auto* light = world.get<Light>(entity)) {
            const bool isSun = light->type == LightType::Directional;
            allLights =
                allLights |
                Variant().with(kLamps, !isSun).with(isSun ? kSunShadows : kLampShadows, light->shadows);
        }
    }

    // Nothing can land in an empty area.
    const View view{.area = glm::ivec4(0)};
    lighting_.prepare(world, view, {});
    meshes_.prepare(world, view, entities, picture_->size());
    view_ = &view;
    linear_->resize(picture_->size());
    current_ = linear_;
    bindCurrent();

    const Variant more = Variant().with(kAmbientOcclusion, hasOcclusion());
    for (const Variant& lights : {lighting_.variant(), lighting_.variant() | allLights}) {
        meshes_.rehearse(lights, more);
        if (!linear_->isMultisampled()) {
            meshes_.rehearse(lights, Variant().with(kDirect));
        }
    }
    silhouettes_.draw(world, entities, glm::mat4(0), SilhouettePass::Purpose::Shadow);
    assets_.takeDrawCount();
}

void Renderer::drawMore(const World& world, const View& view) {
    findMeshes(world, {}, view.viewProjection(), visible_, view.resolution());
    meshes_.prepare(world, view, visible_, picture_->size());

    const RenderFrame frame{world, view, visible_, *this};
    current_ = linear_;
    bindCurrent();
    meshes_.drawOpaque({});
    drawBlended(frame);
    drawToneMapping(frame);
}

bool Renderer::needsLinearPicture(const World& world, const View& view) {
    const Atmosphere& atmosphere = atmosphereIn(world);
    const auto* types = world.schema().extension<RenderPasses>();
    const auto isNeeded = [&](const RenderPassType& type) { return passOf(type).isNeeded(world); };

    return linear_->isMultisampled() || view.keepsPicture || !meshes_.blendedBatches().empty() ||
           atmosphere.effects != PostEffects() || atmosphere.occlusion > 0 ||
           (types != nullptr && std::any_of(types->begin(), types->end(), isNeeded));
}

bool Renderer::hasOcclusion() const {
    return view_->shading == Shading::Lit && lighting_.atmosphere().occlusion > 0;
}

void Renderer::drawShadows(const RenderFrame& frame) {
    counts_.shadowMaps += lighting_.prepare(frame.world, frame.view, visible_);
    if (!hasOcclusion()) {
        return;
    }

    picture_->bind(frame.view.area);
    clearArea(frame.view.area, GL_DEPTH_BUFFER_BIT);
    drawDepth(frame);
    hasDepthCopy_ = true;
    occlusion_.draw(*picture_, frame.view, lighting_.atmosphere());
}

void Renderer::drawDepth(const RenderFrame& frame) {
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    silhouettes_.draw(frame.world, visible_, frame.view.viewProjection(), SilhouettePass::Purpose::Depth);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
}

void Renderer::drawClear(const RenderFrame& frame) {
    const View& view = frame.view;
    if (view.keepsPicture) {
        return;
    }

    // The alpha is as output.glsl has it.
    const Color background = view.background.value_or(Color{{0, 0, 0, 1}});
    const glm::vec3 light = background.linear();
    const glm::vec4 color = current_ == picture_
                                ? glm::vec4(glm::vec3(background.rgba), 1)
                                : glm::vec4(light, std::max({light.r, light.g, light.b}) > 0.75f);
    glClearColor(color.r, color.g, color.b, color.a);
    clearArea(view.area, GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

void Renderer::drawOpaque(const RenderFrame& frame) {
    // With light this costly, it pays to find out first which pixels are hidden.
    if (lighting_.variant().needs[kProbes] || lighting_.variant().needs[kLampShadows]) {
        drawDepth(frame);
    }
    meshes_.drawOpaque(Variant().with(kAmbientOcclusion, hasOcclusion()).with(kDirect, current_ == picture_));
}

void Renderer::drawSky(const RenderFrame& frame) {
    if (!frame.view.background && !frame.view.keepsPicture) {
        lighting_.drawSky(current_ == picture_);
        ++counts_.drawCalls;
    }
}

void Renderer::drawBlended(const RenderFrame& frame) {
    blended_.draw(meshes_, *linear_, frame.view.area);
}

void Renderer::drawToneMapping(const RenderFrame& frame) {
    if (std::exchange(current_, picture_) == picture_) {
        return;
    }

    if (linear_->isMultisampled()) {
        resolved_.resize(picture_->size());
        linear_->copyTo(resolved_, frame.view.area, GL_COLOR_BUFFER_BIT);
    }
    toneMapping_.draw(linear_->isMultisampled() ? resolved_ : *linear_, *picture_, frame.view.area,
                      frame.view.shading == Shading::Lit ? lighting_.atmosphere().effects : PostEffects());
}

void Renderer::drawPassesAfter(const std::string& name, const RenderFrame& frame) {
    const auto* types = frame.world.schema().extension<RenderPasses>();
    if (types == nullptr) {
        return;
    }

    for (const RenderPassType& type : *types) {
        if (type.after != name) {
            continue;
        }
        if (RenderPass& pass = passOf(type); pass.isNeeded(frame.world)) {
            pass.draw(frame);
            bindCurrent();
        }
        drawPassesAfter(type.name, frame);
    }
}

RenderPass& Renderer::passOf(const RenderPassType& type) {
    std::unique_ptr<RenderPass>& pass = added_[type.name];
    if (!pass) {
        pass = type.make();
    }
    return *pass;
}

void Renderer::bindCurrent() const {
    current_->bind(view_->area);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
}

unsigned Renderer::depthTexture() {
    if (!std::exchange(hasDepthCopy_, true)) {
        keepDepth(*view_);
        current_->bind(view_->area);
    }
    return picture_->depthTexture();
}

unsigned Renderer::colorTexture(const std::shared_ptr<const Image>& image) {
    return assets_.bind(0, {image, Wrap::Clamp, Wrap::Clamp}, true);
}

const std::string& Renderer::lightingSource() {
    std::string& source = lightingSources_[lighting_.variant().key()];
    if (source.empty()) {
        source = lightingText(lighting_.variant());
    }
    return source;
}

void Renderer::supplyLighting(const Program& program) {
    assignUnits(program);
    lighting_.supply(program);
}

} // namespace diorama::gl
