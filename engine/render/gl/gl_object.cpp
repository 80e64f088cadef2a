#include "engine/render/gl/gl_object.h"

namespace diorama::gl {

GLuint create(Kind kind) {
    GLuint name = 0;
    switch (kind) {
    case Kind::Buffer:
        glGenBuffers(1, &name);
        break;
    case Kind::VertexArray:
        glGenVertexArrays(1, &name);
        break;
    case Kind::Texture:
        glGenTextures(1, &name);
        break;
    case Kind::Framebuffer:
        glGenFramebuffers(1, &name);
        break;
    case Kind::Renderbuffer:
        glGenRenderbuffers(1, &name);
        break;
    case Kind::Program:
        name = glCreateProgram();
        break;
    }
    return name;
}

void destroy(Kind kind, GLuint name) {
    switch (kind) {
    case Kind::Buffer:
        return glDeleteBuffers(1, &name);
    case Kind::VertexArray:
        return glDeleteVertexArrays(1, &name);
    case Kind::Texture:
        return glDeleteTextures(1, &name);
    case Kind::Framebuffer:
        return glDeleteFramebuffers(1, &name);
    case Kind::Renderbuffer:
        return glDeleteRenderbuffers(1, &name);
    case Kind::Program:
        return glDeleteProgram(name);
    }
}

Blending::Blending() {
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    glDepthMask(GL_FALSE);
}

Blending::~Blending() {
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
}

} // namespace diorama::gl
