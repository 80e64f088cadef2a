#pragma once

#include <string>
#include <vector>

namespace diorama {

/// Collects the objects of a small FBX file in its text form. Ids are those that `add` functions give; 0 is
/// the scene.
class FbxBuilder {
public:
    /// `properties` are made by `vector` and `number`.
    int addNode(const std::string& name, int parent, const std::string& properties = {});

    /// Gives a node one triangle, and returns the geometry. `corners` are nine numbers with commas between
    /// them.
    int addTriangle(int node, const std::string& corners);

    /// Binds all of a triangle to a bone. `offset` takes it into the bone's space.
    void addSkin(int geometry, int bone, const std::string& offset = "0,0,0");

    /// A shape key that moves the second corner. Returns what a clip can drive.
    int addShape(int geometry, const std::string& move);

    void addAttribute(int node, const std::string& kind, const std::string& properties);

    /// In the one clip, which lasts a second: "d|X" of "Lcl Translation" or the like goes from 0 to `end`.
    void animate(int target, const std::string& property, const std::string& lane, float end);

    static std::string vector(const std::string& name, const std::string& numbers);
    static std::string number(const std::string& name, float value, const std::string& type = "double");

    std::string text() const;

    std::string creator = "Test";
    std::string clipName = "Act";
    bool isZUp = false;

private:
    int add(const std::string& type, const std::string& name, const std::string& kind,
            const std::string& body, int owner, const std::string& property = {});

    std::string objects_;
    std::string links_;
    int lastId_ = 10;
    int layer_ = 0;
};

} // namespace diorama
