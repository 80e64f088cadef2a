#include "engine/particles/gl/particle_pass.h"

#include "engine/particles/emitters.h"
#include "engine/render/gl/program.h"
#include "engine/render/render_pass.h"
#include "particles/gl/particle.frag.h"
#include "particles/gl/particle.vert.h"

namespace diorama {

namespace {

class ParticlePass final : public RenderPass {
public:
    ParticlePass() {
        glBindVertexArray(layout_);
        glBindBuffer(GL_ARRAY_BUFFER, buffer_);

        // As particle.vert reads them.
        const std::array offsets{offsetof(Sprite, position), offsetof(Sprite, color),
                                 offsetof(Sprite, streak), offsetof(Sprite, age)};
        for (GLuint location = 0; location < offsets.size(); ++location) {
            gl::pointAttribute(location, location < 3 ? 4 : 1, sizeof(Sprite), offsets.at(location));
            glVertexAttribDivisor(location, 1);
        }
    }

    bool isNeeded(const World& world) const override {
        const auto* emitters = world.system<Emitters>();
        return emitters != nullptr && !emitters->live().empty();
    }

    void draw(const RenderFrame& frame) override {
        view_ = &frame.view;
        services_ = &frame.services;

        auto& emitters = *frame.world.system<Emitters>();
        const Frustum frustum(view_->viewProjection());
        for (const Entity entity : emitters.live()) {
            const Emitter* emitter = emitters.find(entity);
            if (emitter == nullptr || emitter->count() == 0 || (view_->hides && view_->hides(entity)) ||
                !frustum.touches(emitter->bounds())) {
                continue;
            }

            // Glass writes its depth later, and must not make them fade.
            if (emitter->effect()->settings.softness > 0) {
                services_->depthTexture();
            }
            services_->drawBlendedAt(glm::distance(glm::vec3(emitter->matrix()[3]), view_->eye()),
                                     [this, emitter] { drawEmitter(*emitter); });
        }
    }

private:
    void drawEmitter(const Emitter& emitter) {
        const Particles& settings = emitter.effect()->settings;
        emitter.listSprites(sprites_);
        if (!settings.additive) {
            std::ranges::sort(sprites_, {}, [back = glm::vec3(view_->pose[2])](const Sprite& sprite) {
                return glm::dot(sprite.position, back);
            });
        }

        glBindVertexArray(layout_);
        glBindBuffer(GL_ARRAY_BUFFER, buffer_);
        glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(std::span(sprites_).size_bytes()),
                     sprites_.data(), GL_STREAM_DRAW);
        supply(programFor(settings.lit), *emitter.effect());

        const gl::Blending blending;
        glBlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE_MINUS_SRC_ALPHA);
        glDisable(GL_CULL_FACE);
        glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(sprites_.size()));
    }

    void supply(const gl::Program& program, const ParticleEffect& effect) const {
        const Particles& settings = effect.settings;
        gl::bindTexture(1, settings.softness > 0 ? services_->depthTexture() : 0);
        gl::bindTexture(0, effect.image ? services_->colorTexture(effect.image) : 0);

        program.use();
        services_->supplyLighting(program);
        program.set("picture", 0);
        program.set("depths", 1);

        program.set("toView", glm::inverse(view_->pose));
        program.set("projection", view_->projection);
        program.set("flipbook", glm::vec3(settings.columns, settings.rows, effect.image != nullptr));
        program.set("covering", settings.additive ? 0.0f : 1.0f);
        program.set("softness", settings.softness);
    }

    const gl::Program& programFor(bool isLit) {
        const std::string& lighting = services_->lightingSource();
        auto& programs = programs_.at(isLit ? 1 : 0);
        if (const auto known = programs.find(lighting); known != programs.end()) {
            return known->second;
        }

        const auto [vertex, fragment] = particleShader(lighting, isLit);
        return programs.emplace(lighting, gl::Program({vertex.c_str()}, {fragment.c_str()})).first->second;
    }

    /// Unlit and lit, by their lighting.
    std::array<std::map<std::string, gl::Program>, 2> programs_;
    gl::VertexArray layout_;
    gl::Buffer buffer_;
    std::vector<Sprite> sprites_;

    const View* view_ = nullptr;
    RenderServices* services_ = nullptr;
};

} // namespace

void addParticlePass(Schema& schema) {
    describeRenderPass<ParticlePass>(schema, "particles", "sky");
}

std::pair<std::string, std::string> particleShader(const std::string& lighting, bool isLit) {
    return {fmt::format("#define LIT {:d}\n{}{}", isLit, lighting, kParticleVert), kParticleFrag};
}

} // namespace diorama
